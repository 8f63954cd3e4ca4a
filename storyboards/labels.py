"""Labels as a crew writes them on a slate: scene 12 has shots 12A and 12B, and A13 is put in before 13."""

import re
from collections.abc import Collection, Iterator
from itertools import count, product

from storyboards import limits

#: I and O are left out, since they look like digits.
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"
#: The most that is added to a scene's label to make another.
_AFFIX = 5


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_ALPHABET, repeat=length))


def shot_labels(scene_label: str, *, taken: Collection[str] = ()) -> Iterator[str]:
    """The free labels for a scene's shots, in order."""
    stem = shot_label_stem(scene_label)
    return (label for letters in _letters() if (label := stem + letters) not in taken)


def shot_label_stem(scene_label: str) -> str:
    stem = scene_label[: limits.LABEL_LENGTH - _AFFIX]
    return stem if stem[-1:].isdigit() else f"{stem}-"


def stem_of_shot(shot_label: str) -> str:
    """The `shot_label_stem` of the scene that the shot was labelled in."""
    return shot_label.rstrip(_ALPHABET)


def follow_scene(shot_label: str, *, old: str, new: str) -> str:
    """A shot's label once its scene's has changed. One that wasn't made from the scene's stays."""
    stem = shot_label_stem(old)
    if old != new and shot_label.startswith(stem) and (letters := shot_label[len(stem) :]).isalpha():
        return (shot_label_stem(new) + letters)[: limits.LABEL_LENGTH]
    return shot_label


def new_scene_label(*, before: str | None, taken: Collection[str]) -> str:
    """A free label for a scene that goes in `before` the one with that label, or at the end."""
    if before is None:
        numbers = (int(match[0]) for label in taken if (match := re.match(r"[0-9]{1,9}", label)))
        return next(str(n) for n in count(max(numbers, default=0) + 1) if str(n) not in taken)
    stem = re.sub(r"^[A-Z]+(?=[0-9])", "", before)[: limits.LABEL_LENGTH - _AFFIX]
    return next(label for letters in _letters() if (label := letters + stem) not in taken)
