"""The people of a script, and which of them a line of action shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from storyboards.importers.cues import read_cue
from storyboards.importers.elements import Element, Kind
from storyboards.importers.mentions import is_person

_WORD = re.compile(r"\w+(?:['’](?![sS]\b)\w+)?")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
#: Someone who never speaks is still known by the way in which a script introduces people: "ADA (40s)".
_INTRODUCTION = re.compile(
    r"\b((?:[A-ZÀ-Þ]{2,20}\.? ){0,2}[A-ZÀ-Þ]{2,20})(?: \(|, )(?:(?:early|mid|late)[ -]|(?i:age) )?"
    r"\d\d?(?:['’]?s)?[,.)]"
)
_TOGETHER = re.compile(r" (?:AND|&|ET|Y|UND|И) | ?/ ?")
_NOT_A_NICKNAME = re.compile(
    r"the|a|an|mr|mrs|ms|dr|old|young|little|big|man|woman|boy|girl|voice|first|second|other|some|\d+|.."
)
_HE = frozenset({"he", "his", "him", "il", "er", "él", "он"})
_SHE = frozenset({"she", "her", "elle", "ella", "она"})
_THEY = frozenset({"they", "both", "ils", "elles", "ellos", "они"})
_NAME_WORDS = 6
_SCANS_KEPT = 256

#: A name and a blank, or a blank and another word, with its start and end.
_Span = tuple[str, str, int, int]


class Cast:
    def __init__(self, elements: Iterable[Element]) -> None:
        actions, cues = [], set()
        for element in elements:
            if element.kind is Kind.CUE:
                cues.add(read_cue(element.text).name)
            elif element.kind is Kind.ACTION:
                actions.append(element.text)
        self._speakers = cues
        self._scanned: dict[str, list[_Span]] = {}
        self._names: dict[tuple[str, ...], str] = {}
        self._unspaced: dict[str, str] = {}
        #: For a first word or character, how long the names are that start with it.
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)

        for name in sorted(cues):
            if self.speakers(name) == [name] and not name.endswith("VOICE"):
                self._learn(name, name)
        ordinary = {word for action in actions for word in _WORD.findall(action) if word.islower()}
        self._ordinary = ordinary
        self._learn_nicknames(ordinary)
        for name in [name for action in actions for name in _INTRODUCTION.findall(action)]:
            if not self.named_in(name):
                self._learn(name, name)
        self._learn_nicknames(ordinary)

        #: Above zero for someone whom the action calls "he", and below for "she".
        self._pronouns: Counter[str] = Counter()
        for action in actions:
            self._learn_pronouns(action)

    def speakers(self, name: str) -> list[str]:
        """The people behind a cue: two, for "ANNA AND BEN"."""
        names = _TOGETHER.split(name)
        return names if self._speakers.issuperset(names) else [name]

    def named_in(self, text: str) -> list[str]:
        names = [name for name, _ in self._scan(text) if name]
        if self._unspaced:
            for start, character in enumerate(text):
                for length in sorted(self._lengths.get(character, ()), reverse=True):
                    if name := self._unspaced.get(text[start : start + length]):
                        names.append(name)
                        break
        return list(dict.fromkeys(names))

    def spelled_in(self, text: str) -> list[str]:
        """Those whose names are among its words, in whatever sense."""
        return [name for name, _ in self._scan(text) if name]

    def people_in(self, text: str) -> list[tuple[str, int, int]]:
        """Each name that means its person, as "Grey light" doesn't, with its start and end."""
        spans = ((name, start, end) for name, _, start, end in self._spans(text) if name)
        return [found for found in spans if is_person(text, *found[1:], self._ordinary)]

    def may_be(self, name: str, sign: int) -> bool:
        """Whether nothing says that this is not a man (1), or not a woman (-1)."""
        return self._pronouns[name] * sign >= 0

    def shown_in(self, text: str, recent: list[str]) -> list[str]:
        """Who is named, and who is meant by a pronoun. `recent` is who was last seen, the latest first."""
        named = self.named_in(text)
        meant: list[str] = []
        after_a_name = False
        for name, word in self._scan(text):
            after_a_name = after_a_name or bool(name)
            # After a name, "he" or "his" is most often that same person. "Him" is someone else.
            if name or (after_a_name and word != "him"):
                continue
            if word in _THEY and not meant:
                meant += recent[:2]
            elif word in _HE or word in _SHE:
                sign = 1 if word in _HE else -1
                fits = [other for other in recent if other not in named and self._pronouns[other] * sign >= 0]
                meant += [other for other in fits[:1] if other not in meant]
        return list(dict.fromkeys(named + meant))

    def _scan(self, text: str) -> Iterator[tuple[str, str]]:
        """Each name in the text as (name, ""), and each other word as ("", word)."""
        return ((name, word) for name, word, _, _ in self._spans(text))

    def _spans(self, text: str) -> list[_Span]:
        """Each beat is asked about many times in a row."""
        if text not in self._scanned:
            if len(self._scanned) >= _SCANS_KEPT:
                self._scanned.clear()
            self._scanned[text] = list(self._find_spans(text))
        return self._scanned[text]

    def _find_spans(self, text: str) -> Iterator[_Span]:
        found = list(_WORD.finditer(text.replace("’", "'")))
        written = [match[0] for match in found]
        words = [word.casefold() for word in written]
        index = 0
        while index < len(words):
            name, step = "", 1
            for length in sorted(self._lengths.get(words[index], ()), reverse=True):
                # "Will" is a person, and "will" is not.
                last = written[min(index + length, len(words)) - 1]
                if not last.islower() and (name := self._names.get(tuple(words[index : index + length]), "")):
                    step = length
                    break
            end = found[min(index + step, len(found)) - 1].end()
            yield name, "" if name else words[index], found[index].start(), end
            index += step

    def _learn(self, spelling: str, name: str) -> None:
        self._scanned.clear()
        words = tuple(_WORD.findall(spelling.casefold()))
        if _UNSPACED.match(spelling) and len(spelling) <= 12:
            self._unspaced.setdefault(spelling, name)
            self._lengths[spelling[0]].add(len(spelling))
        elif 0 < len(words) <= _NAME_WORDS and words not in (("a",), ("i",), ("all",), ("both",)):
            self._names.setdefault(words, name)
            self._lengths[words[0]].add(len(words))

    def _learn_nicknames(self, ordinary: set[str]) -> None:
        """Let "Bennett" stand for DR. BENNETT, where it is nobody else's name and no ordinary word."""
        owners = defaultdict(list)
        for words, name in self._names.items():
            for word in {words[0], words[-1]}:
                owners[word].append(name)
        for word, names in owners.items():
            if len(names) == 1 and word not in ordinary and not _NOT_A_NICKNAME.fullmatch(word):
                self._learn(word, names[0])

    def _learn_pronouns(self, action: str) -> None:
        subject = ""
        for name, word in self._scan(action):
            if name and subject not in ("", name):
                return
            subject = subject or name
            if subject and word != "him" and (word in _HE or word in _SHE):
                self._pronouns[subject] += 1 if word in _HE else -1
                return
