"""A heading's side and time of day, wherever in it they stand: "RUELLE - EXT/JOUR", "日 内 面包店"."""

import re
from typing import NamedTuple

from storyboards.importers.headings.words import LONG_SIDES, OTHER_SIDES, OTHER_TIMES, SHORT_SIDES, TIMES

# EST, PL and WN mean too much else to count in the middle of a line.
_SIDE = rf"(?!(?:EST|PL|WN)\b)(?:{SHORT_SIDES}|{LONG_SIDES}|{OTHER_SIDES})"
_TIME = f"(?:{TIMES}|{OTHER_TIMES})"
_TAG = re.compile(
    rf"(?:(?P<before>{_TIME}) ?)?(?P<side>{_SIDE})(?: ?(?P<after>{_TIME}))?|(?P<time>{_TIME})", re.I
)
_SEPARATOR = re.compile(
    r" ?[–—/+|,，、()（）] ?| -+ ?|-+ |\.(?: |$)|(?<=[\u3040-\ud7af])[- ]|-(?=INT\b|EXT\b)"
)


class Tags(NamedTuple):
    side: bool
    time: bool
    #: What is left.
    place: str


def read(text: str) -> Tags:
    side = time = False
    places = []
    for part in filter(None, map(str.strip, _SEPARATOR.split(text))):
        if tag := _TAG.fullmatch(part):
            side = side or bool(tag["side"])
            time = time or bool(tag["before"] or tag["after"] or tag["time"])
        else:
            places.append(part)
    return Tags(side, time, " - ".join(places))
