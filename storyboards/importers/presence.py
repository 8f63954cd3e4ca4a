"""Who is really in each picture of a scene, and how the action has left them."""

import re
from collections.abc import Iterable, Sequence

from storyboards.importers.beats import Action, Beat
from storyboards.importers.cast import Cast
from storyboards.importers.mentions import is_absent, is_title_card, is_viewer
from storyboards.importers.poses import Poses

_OWN_VIEW = re.compile(r"(?:HIS|HER|THEIR) P\.?O\.?V\b\.?", re.I)
_GROUP = re.compile(
    r"\b(?:(?:the|both) (?:(?P<count>two|three) )?(?:(?P<men>men|boys|brothers|guys)|"
    r"(?P<women>women|girls|sisters)|friends|partners|lovers)|"
    r"(?P<pair>the (?:two|pair|couple)(?= (?:of them|\w+[^s] )|[,.])|each other|one another))\b",
    re.I,
)
_THEY = re.compile(r"[.!?] They\b")
_HOLD = re.compile(
    r"(?:and )?(?:then,? )?(?:there['’]s )?an? (?:long |awkward )?(?:beat|pause|silence)\b", re.I
)
_SENTENCE = re.compile(r"[^.!?]+")
_AND = re.compile(r",? (?:and|&) |, ", re.I)
_OPENING_PRONOUN = re.compile(r"\W*(?:\w+, )?(?:he|she|they|both)\b", re.I)
#: More people than this are a crowd, of which the named ones may be no part.
_LARGEST_GROUP = 3


class Presence:
    """Follows one scene, beat by beat."""

    def __init__(self, beats: Iterable[Beat], cast: Cast, setting: str) -> None:
        self._cast, self._setting = cast, setting
        self.poses = Poses()
        #: Who was last seen, the latest first.
        self.recent: list[str] = []
        self._last_shown: list[str] = []
        self._in_scene: dict[str, None] = {}
        for beat in beats:
            if isinstance(beat, Action):
                self._in_scene |= dict.fromkeys(name for name, _, _ in self._people(beat.text))
            elif not beat.unseen:
                self._in_scene |= dict.fromkeys(cast.speakers(beat.speeches[0].character))

    def saw(self, names: Sequence[str]) -> None:
        self.recent = list(dict.fromkeys([*names, *self.recent]))[:8]

    def viewers(self, text: str) -> set[str]:
        """Through whose eyes we look. They can't be seen, even when they speak."""
        if own := _OWN_VIEW.match(text):
            return set(self._cast.shown_in(own[0].replace("THEIR", "THEY"), self.recent))
        lines = (self._setting, text)
        return {
            name for line in lines for name, *span in self._cast.people_in(line) if is_viewer(line, *span)
        }

    def act(self, text: str) -> list[str]:
        """Take in a line of action, and return whom it shows, the first named first."""
        if is_title_card(self._setting, text):
            return []
        only_words = set(self._cast.spelled_in(text)) - {name for name, _, _ in self._people(text)}
        hidden = only_words | self.viewers(text)
        shown = [name for name in self._cast.shown_in(text, self.recent) if name not in hidden]
        shown += [name for name in self._group(text, shown) if name not in {*shown, *hidden}]
        if _THEY.search(text) and len(shown) == 1:
            shown += [name for name in self.recent if name not in {*shown, *hidden}][:1]
        elif not shown and _HOLD.match(text):
            shown = list(self._last_shown)
        self._last_shown = list(shown)
        for sentence in _SENTENCE.findall(text):
            self._note_poses(sentence)
        self.saw([*shown, *sorted(hidden - only_words)])
        return shown

    def _people(self, text: str) -> list[tuple[str, int, int]]:
        return [found for found in self._cast.people_in(text) if not is_absent(text, *found[1:])]

    def _group(self, text: str, shown: Sequence[str]) -> list[str]:
        """Whom "the men" or "each other" means."""
        if not (group := _GROUP.search(text)) or (group["pair"] and len(shown) > 1):
            return []
        sign = 1 if group["men"] else -1 if group["women"] else 0
        fits = [
            name
            for name in dict.fromkeys([*shown, *self.recent, *self._in_scene])
            if self._cast.may_be(name, sign)
        ]
        count = 2 if group["pair"] else {"two": 2, "three": 3}.get((group["count"] or "").lower(), len(fits))
        return fits[:count] if 2 <= count <= min(len(fits), _LARGEST_GROUP) else []

    def _note_poses(self, sentence: str) -> None:
        """What follows a name, up to the next, is said of that person."""
        named = [
            found for found in self._people(sentence) if sentence[found[2] : found[2] + 1] not in ("'", "’")
        ]
        opening = sentence[: named[0][1]] if named else sentence
        meant = (
            self._cast.shown_in(opening, self.recent)
            if _OPENING_PRONOUN.match(opening)
            else self._group(opening, ())
        )
        self.poses.note(meant, opening)
        subjects: list[str] = []
        for (name, _, end), following in zip(named, [*named[1:], None], strict=False):
            doing = sentence[end : following[1] if following else None]
            subjects.append(name)
            if not _AND.fullmatch(doing):
                self.poses.note(subjects, doing)
                subjects = []
        self.saw([name for name, _, _ in named[:1]])
