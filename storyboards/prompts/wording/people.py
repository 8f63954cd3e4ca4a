"""What a prompt calls each person. A name means nothing to a model, or something else: Brick, Steel."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from media_jobs.backends.orders import PageLayout
from storyboards.importers.mentions import is_everyday, is_person
from storyboards.prompts.bible import Bible, Entry, plain
from storyboards.prompts.briefs import Brief, Look
from storyboards.prompts.wording import looks

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ARTICLE = re.compile(r"^(?:an?|the) ", re.I)
_TITLE = re.compile(
    r"(?:mrs?|ms|dr|the|old|young|little|big|man|woman|boy|girl|first|second|\d+)\.?|.{1,2}", re.I
)
_NO_SURNAME = r"(?!(?:ON|OF|AND|THE|TO|AT|IN|IS|AS|WITH|POV|AKA|I)\b)"
_FORENAME = re.compile(rf"(?<=[a-z,] ){_NO_SURNAME}(?:[A-Z]{{2,}} |(?:Mrs?|Ms|Dr|MRS?|DR)\. )$")
_SURNAME = re.compile(rf" {_NO_SURNAME}[A-Z][A-Za-z]+(?<!S)(?<!ED)(?<!ING)\b")
_EPITHET = re.compile(
    r" the [A-Z][a-z]+\b| ?\((?:(?:early|mid|late)[ -])?\d\d?(?:['’]?s)?(?:-?ish)?\)|, \d\d?(?:['’]?s)?,"
)


@dataclass(frozen=True)
class Person:
    entry: Entry
    #: Their look, as far as the framing shows it. The first says who they are.
    clauses: tuple[str, ...]
    #: Such as "the bald man". With no look, it is their name.
    called: str


def people_in(brief: Brief) -> list[Person]:
    if brief.facts is None:
        return []
    staging = brief.facts.staging
    legs = isinstance(brief.layout, PageLayout) or looks.shows_legs(staging.size, staging.description)
    return _introduce(brief.facts.cast, brief.costumes, legs=legs)


def _introduce(cast: Sequence[Entry], costumes: Sequence[Look], *, legs: bool) -> list[Person]:
    worn = {costume.id: costume.words for costume in costumes}
    shown = [
        looks.visible(each.description, worn.get(each.id, "") if each.id else "", legs=legs) for each in cast
    ]
    choices = [_handles(entry, clauses) for entry, clauses in zip(cast, shown, strict=True)]
    counts = Counter(handle.lower() for handles in choices for handle in set(handles))
    people, alike = [], Counter[str]()
    for entry, clauses, handles in zip(cast, shown, choices, strict=True):
        # With no look, a name such as OLD WOMAN is all that there is to go by.
        called = next(
            (each for each in (handles if clauses else handles[-1:]) if counts[each.lower()] == 1), ""
        )
        unclear = not called
        if unclear:
            noun = handles[0].removeprefix("the ")
            alike[noun] += 1
            place = alike[noun]
            called = f"the {_ORDINALS[place - 1]} {noun}" if place <= len(_ORDINALS) else f"{noun} {place}"
        if clauses and (unclear or not looks.noun_in(clauses[0])):
            lead = "A person" if called == "the person" else called
            clauses = (f"{lead}: {clauses[0].lstrip(',; ')}", *clauses[1:])
        people.append(Person(entry, clauses, called))
    return people


def _handles(entry: Entry, clauses: Sequence[str]) -> list[str]:
    """From the shortest to the most telling."""
    if clauses and (noun := looks.noun_in(clauses[0])):
        phrase = _ARTICLE.sub("", clauses[0][: noun.end()]).replace(",", "")
        word = noun[0].lower()
        phrase = phrase[0].lower() + phrase[1:]
        return [
            f"the {word}",
            f"the {phrase.split()[0]} {word}" if " " in phrase else f"the {word}",
            f"the {phrase}",
        ]
    if noun := looks.noun_in(entry.name):
        return [f"the {noun[0].lower()}", f"the {_ARTICLE.sub('', entry.name).lower()}"]
    if clauses or is_everyday(entry.name):
        return ["the person"]
    return [
        entry.name.title().replace("'S", "'s") if entry.name.isupper() else looks.uncapitalised(entry.name)
    ]


class Naming:
    """Puts what people are called in the place of their names."""

    def __init__(self, people: Sequence[Person], bible: Bible) -> None:
        self.people, self.bible = people, bible
        self._called = {person.entry: person.called for person in people}
        self._described = {person.entry for person in people if person.clauses}
        #: Those whom `reword` has met.
        self.named: set[Entry] = set()
        # "Edward" is YOUNG EDWARD where he is the only Edward in the picture.
        ends = [
            (word.casefold(), person.entry)
            for person in people
            if len(names := person.entry.name.split()) > 1
            for word in {names[0], names[-1]}
            if not _TITLE.fullmatch(word)
        ]
        counts = Counter(word for word, _ in ends)
        self._short = {word: entry for word, entry in ends if counts[word] == 1}
        self._short |= {each.entry.name.casefold(): each.entry for each in people if not each.entry.id}

    def of(self, name: str) -> str:
        entry = self.bible.character(name)
        return next(
            (each.called for each in self.people if each.entry == entry or name in each.entry.spellings), name
        )

    def is_unlisted(self, name: str) -> bool:
        """Whether this is the whole name of a character who is not in the picture."""
        found = [entry for entry, *span in self._occurrences(name) if span == [0, len(name)]]
        return bool(found) and not any(entry in self._called for entry in found)

    def reword(self, text: str) -> str:
        text = plain(text) if text.isascii() or any(self._occurrences(plain(text))) else text
        pieces, done = [], 0
        for entry, start, end in sorted(self._occurrences(text), key=lambda found: (found[1], -found[2])):
            if start < done or not is_person(text, start, end):
                continue
            self.named.add(entry)
            if entry not in self._described and not is_everyday(text[start:end]):
                continue
            called = self._called.get(entry, "someone")
            start, end = _whole_name(text, start, end)
            before = re.sub(r"\b(?:an?|the) $", "", text[done:start], flags=re.I)
            opens = not text[max(0, start - 9) : start].strip() or before.rstrip().endswith((".", "!", "?"))
            pieces += [before, called[0].upper() + called[1:] if opens else called]
            done = end
            if text[end : end + 2] in ("'S", "’S"):
                pieces.append(text[end : end + 2].lower())
                done += 2
        return "".join(pieces) + text[done:]

    def _occurrences(self, text: str) -> Iterator[tuple[Entry, int, int]]:
        for entry, start, end in self.bible.occurrences(text):
            # A shared alias means whichever of its owners is in the picture.
            owners = (
                each
                for each in self._called
                if text[start:end].casefold() in map(str.casefold, each.spellings)
            )
            seen = (
                entry
                if entry in self._called
                else next(owners, self._short.get(text[start:end].casefold(), entry))
            )
            yield seen, start, end
        for word in re.finditer(r"\b[A-Z]\w+", text) if self._short else ():
            if short := self._short.get(word[0].casefold()):
                yield short, word.start(), word.end()


def _whole_name(text: str, start: int, end: int) -> tuple[int, int]:
    """With what a script adds when it introduces someone: "DICK STEEL", "Will Bloom (28)"."""
    capitals = text[start:end].isupper()
    if capitals and (forename := _FORENAME.search(text, max(0, start - 30), start)):
        start = forename.start()
    for _ in range(2):
        if (surname := _SURNAME.match(text, end)) and surname[0].isupper() == capitals:
            end = surname.end()
    if epithet := _EPITHET.match(text, end):
        end = epithet.end()
    return start, end
