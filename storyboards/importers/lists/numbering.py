"""Scene numbers and shot labels, as crews write them and as spreadsheets rewrite them."""

import re
from collections import Counter
from collections.abc import Sequence

from storyboards import labels
from storyboards.importers.headings.words import SCENE
from storyboards.importers.lists.damage import DATE
from storyboards.importers.sluglines import split_number

_SCENE = re.compile(
    rf"(?:(?:{SCENE})\.? ?|#)?#?([A-Z]{{0,2}}\d{{1,6}}(?:[.,]\d{{1,3}})?[A-Z]{{0,2}})(?:\.?$"
    rf"| ?[-–—:.)] +| ?[–—:] ?)(.*)",
    re.I | re.S,
)
_SCENE_WORD = re.compile(rf"(?:{SCENE})\.? ?#?(\d{{1,6}}[A-Z]?) +(.*)", re.I | re.S)
_SHOT_WORD = re.compile(r"^(?:shot|plan|plano|cut|panel)\.? ?#? ?(?=\d|[A-Z]$)|^#", re.I)
_IN_SCENE = re.compile(r"([A-Z]?\d{1,4})(?:[-. ]?[A-Z]{1,2}|[-./_]\d{1,4}[A-Z]?)", re.I)
_MONTHS = "jan|feb|mar mär mrz|apr|may mai|jun|jul|aug|sep|oct okt|nov|dec dez"


def plain(number: str) -> str:
    """As a spreadsheet saves it, so that a list reads the same before and after."""
    if found := re.fullmatch(r"0*(\d+?)(?:[.,]0+)?", number):
        return found[1]
    return number.replace(",", ".") if re.fullmatch(r"\d+,\d+", number) else number


def read_scene(cell: str) -> tuple[str, str]:
    """A scene's number and its heading, of which a cell may have either or both."""
    cell = " ".join(cell.split())
    if found := _SCENE.fullmatch(cell) or _SCENE_WORD.fullmatch(cell):
        return plain(found[1]), found[2]
    if re.fullmatch(r"[A-Z]|[IVX]{1,5}|[\w.-]{0,20}\d[\w.-]{0,10}", cell, re.A):
        return cell, ""
    heading, number = split_number(cell)
    return plain(number or ""), heading


def read_label(cell: str, *, scene: str, previous: str) -> tuple[str, str]:
    """A shot's label, and what had to be guessed. `previous` is the label in the row above."""
    cell = _SHOT_WORD.sub("", " ".join(cell.split())).rstrip(".")
    if DATE.fullmatch(cell) and not re.fullmatch(r"\d{1,3}([-./])\d{1,2}\1\d{1,3}", cell):
        label = _undated(cell, scene, previous)
        reading = f"It was read as {label}." if label else "The shot gets a new label."
        return label, f"The spreadsheet seems to have made a date, “{cell}”, of the shot's label. {reading}"
    label = plain(cell)
    if found := re.fullmatch(r"(\d{1,6})\.(\d{0,2}9)", previous):
        following = f"{found[1]}.{int(found[2]) + 1}"
        if label == following.rstrip("0"):
            return following, f"The label {label} follows {previous}, so it was read as {following}."
    return label, ""


def scenes_in(shot_labels: Sequence[str]) -> list[str] | None:
    """The scene of each label, if they are like 12A or 12.3. Blank for a row with no label."""
    found = [_IN_SCENE.fullmatch(label) for label in shot_labels]
    # Among 1, 2, 2A and 3, the letter marks a shot that was put in later.
    if not any(found) or any(label and not each for label, each in zip(shot_labels, found, strict=True)):
        return None
    return [plain(each[1]) if each else "" for each in found]


def whole_labels(rows: Sequence[tuple[str, str]]) -> list[str]:
    """Given each row's scene number and label, labels that tell shots apart on the whole board."""
    scenes_with = Counter(label for _, label in set(rows) if label)
    restarts = any(count > 1 for count in scenes_with.values())

    def whole(scene: str, label: str) -> str:
        if not scene or not label:
            return label
        if re.fullmatch(r"[A-Z]{1,2}", label, re.I):
            return labels.shot_label_stem(scene) + label.upper()
        if re.match(rf"0*{re.escape(scene)}[-./_ ]\w", label) or (
            label[-1].isalpha() and scenes_with[label] == 1
        ):
            return label
        return f"{scene}.{label}" if restarts else label

    return [whole(*row) for row in rows]


def _undated(cell: str, scene: str, previous: str) -> str:
    """Typed as 1-2 or 1.2, it is a day and a month in either order. The scene tells which."""
    numbers = [int(each) for each in re.findall(r"\d+", cell) if len(each) <= 2]
    word = "".join(re.findall(r"[^\W\d]", cell))[:3].lower()
    numbers += [at for at, names in enumerate(_MONTHS.split("|"), 1) if word in names.split()]
    if len(numbers) < 2:
        return ""
    one, other = map(str, numbers[:2])
    before, _, count = previous.partition("-")
    for first, second in ((one, other), (other, one)):
        if scene:
            fits = first == scene
        elif before.isdecimal() and count.isdecimal():
            fits = (int(first), int(second)) in ((int(before), int(count) + 1), (int(before) + 1, 1))
        else:
            fits = first == second
        if fits:
            return f"{first}-{second}"
    return ""
