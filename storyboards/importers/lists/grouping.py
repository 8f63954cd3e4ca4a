"""Sort a table's rows into sections, scenes and shots."""

import re
from dataclasses import dataclass, field

from storyboards.importers.elements import excerpt
from storyboards.importers.headings.divisions import division
from storyboards.importers.lists import numbering
from storyboards.importers.lists.damage import DATE
from storyboards.importers.lists.guesses import Guesses
from storyboards.importers.lists.tables import Line, Table
from storyboards.importers.sluglines import is_heading

_OF_SCENE = {"scene", "heading", "side", "time_of_day", "scene_id"}
_HEARD = {"dialogue", "voice_over", "audio", "sound", "notes"}
_TOTAL = re.compile(r"(?:(?:sub|grand |running )?totals?|summe|gesamt|итого|合计|合計)\b[^.!?]{0,20}", re.I)


@dataclass
class Listed:
    """A row that is a shot."""

    line: Line
    label: str = ""
    #: Its scene's number and heading, either of which may be blank.
    number: str = ""
    heading: str = ""
    #: Rows with the same are in one scene.
    key: tuple[str, str] = ("", "")


@dataclass
class Grouper:
    table: Table
    guesses: Guesses
    shots: list[Listed] = field(default_factory=list)
    #: A section row that no shot has followed yet, with its number and heading.
    _section: tuple[Line, str, str] | None = None
    #: The heading of the last section that was used.
    _title: str = ""
    #: Whether that section comes from a sheet's name or from above the header, and not from a row.
    _implied: bool = False
    #: Whether most shots have labels, so that a row without one is something else.
    _labelled: bool = False

    def run(self, lines: list[Line], *, opening: str = "") -> list[Listed]:
        """`opening` names the first section."""
        seen = [line for line in lines if len(line.texts) > 1 and not set(line.cells) <= _HEARD]
        self._labelled = 2 * sum("shot" in line.cells for line in seen) > len(seen)
        if opening and lines:
            self._section = (lines[0], *numbering.read_scene(opening))
        self._implied = bool(opening)
        for line in lines:
            if self.table.is_export and line.get("shot_id"):
                self._shot(line)
            elif self._is_total(line):
                self.guesses.add(line, "It was taken for a total, and left out.")
            elif section := self._as_section(line):
                self._drop_section()
                self._section, self._implied = (line, *section), False
            elif set(line.cells) <= {"shot", "fps", *_OF_SCENE}:
                self.guesses.add(line, "It says nothing of a shot, and was left out.")
            elif self._labelled and self.shots and not self._section and set(line.cells) <= _HEARD:
                for name, cells in line.cells.items():
                    self.shots[-1].line.cells.setdefault(name, []).extend(cells)
                self.guesses.add(line, "It has no label or action, so it was joined to the shot above.")
            else:
                self._shot(line)
        self._drop_section()
        self._scenes_from_labels()
        return self.shots

    def _is_total(self, line: Line) -> bool:
        words = [text for text in line.texts.values() if re.search(r"[^\W\d]{4}", text)]
        is_shot = re.search(r"\d", line.get("shot") + line.get("scene"))
        return bool(words and not is_shot and all(map(_TOTAL.fullmatch, words)) and "size" not in line.cells)

    def _as_section(self, line: Line) -> tuple[str, str] | None:
        if line.cells and set(line.cells) <= _OF_SCENE and len(line.texts) > 1:
            number, heading = self._scene_of(line)
            return (number, heading) if heading else None
        rest = {name: cells for name, cells in line.cells.items() if name != "scene"}
        if len(line.texts) == 2 and list(rest) == ["description"] and is_heading(line.get("description")):
            return numbering.read_scene(line.get("scene"))[0], " ".join(line.get("description").split())
        if len(line.texts) > 1:
            return None
        [(at, text)] = line.texts.items()
        column, (number, heading) = self.table.fields[at], numbering.read_scene(text[:1000])
        if column in ("scene", "heading") or is_heading(text) or division(text):
            return number, heading
        is_title = len(text) <= 120 and not text.endswith((".", "…"))
        if column in ("description", *_HEARD):
            return (
                (number, heading)
                if is_title and text.isupper() and text[-1] not in "!?" and self._labelled
                else None
            )
        first = next(index for index, name in enumerate(self.table.fields) if name)
        return (number, heading) if heading and is_title and at <= first else None

    def _drop_section(self) -> None:
        if self._section and not self._implied and (heading := self._section[2]):
            self.guesses.add(self._section[0], f"{excerpt(heading)} starts no scene, and was left out.")
        self._section = None

    def _scene_of(self, line: Line) -> tuple[str, str]:
        cell = line.get("scene")
        if line.get("shot_id"):
            return cell, line.get("heading")
        if DATE.fullmatch(cell):
            self.guesses.add(
                line, f"The spreadsheet seems to have made a date, “{cell}”, of the scene's number."
            )
        number, named = numbering.read_scene(cell[:1000]) if cell else ("", "")
        place = " ".join((line.get("heading") or named).split())
        if place and (side := line.get("side").upper().rstrip(".")) and not is_heading(place):
            place = f"{side}. {place}"
        if place and (time := line.get("time_of_day").upper()) and not place.upper().endswith(time):
            place = f"{place} - {({'D': 'DAY', 'N': 'NIGHT'}).get(time, time)}"
        return number, place

    def _shot(self, line: Line) -> None:
        last = self.shots[-1] if self.shots else Listed(line)
        number, heading = self._scene_of(line)
        if self._section and number and number == last.number and not self._implied:
            self._drop_section()
        opens = self._section is not None
        if self._section:
            _, numbered, self._title = self._section
            if number and (self._implied or numbered not in ("", number)):
                self._title = self._title if not self._implied else ""
            number = number or numbered
            # A row that says "Scene 2: The yard" names the scene better than a Location cell does.
            heading = self._title if numbered == number != "" and self._title else heading or self._title
            self._title = "" if numbered else self._title
            self._section, self._implied = None, False

        if number and (opens or number != last.number):
            shot = Listed(line, "", number, heading or self._title, ("number", number))
        elif opens or not self.shots or (heading and not last.number and heading != last.heading):
            shot = Listed(line, "", "", heading, ("row", str(line.index)) if heading else ("", ""))
        else:
            shot = Listed(line, "", last.number, heading or last.heading, last.key)
        if line.get("shot_id"):
            shot.label, shot.heading = line.get("shot"), heading
        elif cell := line.get("shot"):
            shot.label, guess = numbering.read_label(cell[:1000], scene=shot.number, previous=last.label)
            if guess:
                self.guesses.add(line, guess, kind=f"label {guess[:12]}")
        self.shots.append(shot)

    def _scenes_from_labels(self) -> None:
        if any(shot.number for shot in self.shots):
            return
        numbers, last = numbering.scenes_in([shot.label for shot in self.shots]), ""
        for shot, number in zip(self.shots, numbers or (), strict=False):
            last = shot.number = number or last
            shot.key = ("number", last) if last else shot.key
