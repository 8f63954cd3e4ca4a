"""Lines that open an act or a scene without saying where it is: "ACT II", "Scene 3: The letter"."""

import re
from typing import NamedTuple

from storyboards.importers.headings.words import ACT, HAN_NUMBER, NUMBER, SCENE

_DIVISION = re.compile(
    rf"(?:(?P<act>(?:{ACT}) {NUMBER}|第{HAN_NUMBER}[幕集])[,.:]? ?(?:[-–—] )?)?"
    rf"(?:(?:{SCENE})(?:\.? |\.|(?=\d))(?P<scene>\d{{1,4}}[A-Z]\b|{NUMBER})|第(?P<han>{HAN_NUMBER})[场場])?"
    r"(?P<title>(?: ?[-–—:：.(]|(?<=[-–—:.幕集场場]) |(?<=[-–—:.] )|(?<=\d) (?=[^\x00-\u058f])).*)?",
    re.I,
)
_SLATE = re.compile(r"\bTAKE \w+\W*$", re.I)


class Division(NamedTuple):
    act: str
    #: The scene's number, or blank for an act alone.
    scene: str


def division(line: str) -> Division | None:
    found = _DIVISION.fullmatch(line) if len(line) <= 120 else None
    if not found or _SLATE.search(line) or (line[:1].islower() and (found["title"] or ".") != "."):
        return None
    act, scene = found["act"] or "", found["scene"] or found["han"] or ""
    return Division(act, scene) if act or scene else None
