"""One row of a list as a shot."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from storyboards import limits
from storyboards.importers.camera import stated_size
from storyboards.importers.elements import excerpt
from storyboards.importers.lists import terms
from storyboards.importers.lists.columns import FIELDS
from storyboards.importers.lists.guesses import Guesses
from storyboards.importers.lists.lengths import read_time
from storyboards.importers.lists.revision import digest, digests_in
from storyboards.importers.lists.speeches import Heard
from storyboards.importers.lists.tables import Line, Table
from storyboards.importers.lists.timing import USUAL_RATE, Timing
from storyboards.importers.screenplay import Row, ScriptShot

_CAMERA = ("size", "angle", "movement", "lens")
_EDGES = ("fade_in_frames", "transition", "transition_frames")
#: The shot's fields that a column may fill, where they are not its namesake.
_FILLS = {
    "camera": _CAMERA,
    "voice_over": ("dialogue",),
    "audio": ("dialogue", "sound"),
    "transition": _EDGES,
}
_NAMESAKES = {"description", "characters", "dialogue", "sound", "direction", "notes", *_CAMERA}
_ERROR = re.compile(r"#(?:NAME\?|NOM\?|¿NOMBRE\?|VALUE!|WERT!|REF!|DIV/0!|N/A|NUM!|ERROR!|#{2,})|Err:5\d\d")


class RowReader:
    def __init__(self, table: Table, timing: Timing, guesses: Guesses) -> None:
        self.timing, self.guesses, self.is_export = timing, guesses, table.is_export
        self.columns = set(table.fields)
        fills = (_FILLS.get(name, (name,) if name in _NAMESAKES else ()) for name in table.fields)
        self.fields = tuple(dict.fromkeys(name for names in fills for name in names))

    def shot(self, line: Line, label: str) -> ScriptShot:
        """With only what the row states."""
        #: The fields whose cell has something that could not be read, and so is not blank.
        unread = self._drop_errors(line)
        values: dict[str, Any] = {"description": line.get("description"), "notes": line.get("notes")}
        values["characters"] = _names(line.get("characters"), verbatim=self.is_export)
        self._heard(line, values)
        unread |= self._camera(line, values)
        if (cell := line.get("direction")) and not values.setdefault("direction", terms.read_direction(cell)):
            unread |= self._unknown(line, values, "direction", cell)
        if not (edges := terms.read_transitions(cell := line.get("transition"))):
            unread |= self._unknown(line, values, "transition", cell)
            edges = terms.Transitions()
        values |= {"transition": edges.ending, "fades_in": edges.fades_in}
        _check(line, values)

        given = values | {"fade_in_frames": edges.fades_in, "transition_frames": edges.frames}
        stated = [name for name, value in given.items() if value and name != "fades_in"]
        blank = [name for name in self.fields if name not in stated and name not in unread]
        row = Row(line.index, line.place, fade_in_frames=edges.fade_in_frames, transition_frames=edges.frames)
        row = self._exported(line, row, values, edges) if self.is_export else row
        prefer = "seconds" if "seconds" in row.edited and "duration_frames" not in row.edited else "frames"
        if time := self.timing.of(line, prefer=prefer):
            stated.append("duration_frames")
            values["seconds"] = round(time.at(USUAL_RATE), 6)
            if time.frames is not None:
                whole, fraction = divmod(time.seconds, 1)
                row = replace(row, timecode=(int(whole), time.frames + round(fraction * USUAL_RATE)))
        if prefer == "seconds" and _hundredths(line.get("seconds")):
            row = replace(row, edited=(*row.edited, "duration_frames"))
        return ScriptShot(label=label, row=replace(row, stated=tuple(stated), blank=tuple(blank)), **values)

    def _drop_errors(self, line: Line) -> set[str]:
        spoilt = [name for name, cells in line.cells.items() if any(map(_ERROR.fullmatch, cells))]
        for name in spoilt:
            message = f"{excerpt(line.get(name))} is a spreadsheet's error, so that cell was not read."
            self.guesses.add(line, message, kind="error")
            del line.cells[name]
        return {each for name in spoilt for each in _FILLS.get(name, (name,))}

    def _heard(self, line: Line, values: dict[str, Any]) -> None:
        heard = Heard()
        for name in ("dialogue", "voice_over", "audio"):
            for cell in line.cells.get(name, ()):
                if len(cell) > limits.TEXT_LENGTH or cell.count("\n") > 10 * limits.SPEECHES_PER_LIST:
                    raise line.refusal(
                        f"the dialogue is longer than the limit of {limits.TEXT_LENGTH:,} characters."
                    )
                heard.add(cell, name, verbatim=self.is_export)
        for text, reading in heard.guesses:
            self.guesses.add(
                line, f"{excerpt(text)} names no speaker, and was read as {reading}.", kind=reading
            )
        values["dialogue"] = tuple(heard.speeches)
        values["sound"] = "; ".join([*line.cells.get("sound", ()), *heard.sounds])

    def _camera(self, line: Line, values: dict[str, Any]) -> set[str]:
        unread, borrowed = set(), dict[str, str]()
        for name in (*_CAMERA, "camera"):
            for cell in line.cells.get(name, ()):
                camera = terms.read_camera(cell, name)
                found = {name: cell} if self.is_export and name == "lens" and camera.found else camera.found
                values |= {name: found[name]} if name in found else {}
                borrowed = found | borrowed
                if not found or (self.is_export and name not in found):
                    unread |= self._unknown(line, values, name, cell)
                elif any(values.get(key, value) != value for key, value in found.items()):
                    message = (
                        f"{excerpt(cell)} is at odds with another column.{self._note(values, name, cell)}"
                    )
                    self.guesses.add(line, message)
                elif not camera.exact:
                    reading = ", ".join(value.replace("-", " ") or "static" for value in found.values())
                    kept = self._note(values, name, cell)
                    self.guesses.add(line, f"{excerpt(cell)} was read as {reading}.{kept}")
        if not self.is_export:
            values |= borrowed | values
        return unread

    def _unknown(self, line: Line, values: dict[str, Any], name: str, cell: str) -> set[str]:
        kept = self._note(values, name, cell) or " It was left out."
        what = "camera term" if name == "camera" else FIELDS[name].lower()
        self.guesses.add(line, f"The board has no {what} like {excerpt(cell)}.{kept}")
        return set(_FILLS.get(name, (name,)))

    def _note(self, values: dict[str, Any], name: str, cell: str) -> str:
        """Keep the crew's own words. In an export that would be an edit of another cell."""
        if self.is_export:
            return ""
        values["notes"] = f"{values['notes']}\n{name.capitalize()}: {cell}".lstrip()
        return " It is in the shot's notes."

    def _exported(self, line: Line, row: Row, values: dict[str, Any], edges: terms.Transitions) -> Row:
        row = replace(row, id=line.get("shot_id").lower())
        if not (base := digests_in(line.get("revision"))):
            if row.id:
                self.guesses.add(
                    line,
                    "It has no Revision, so every cell that differs from the board counts as edited. "
                    "Check the preview.",
                )
            return row
        cells = {name: line.get(name) for name in ("scene", "description", "characters", "dialogue", "sound")}
        cells |= {name: values.get(name, "") for name in (*_CAMERA, "direction", "notes", "transition")}
        cells |= {"label": line.get("shot"), "slugline": line.get("heading")}
        cells |= {"fade_in_frames": str(edges.fade_in_frames or edges.fades_in or "")}
        cells |= {"transition_frames": str(edges.frames or ""), "seconds": _hundredths(line.get("seconds"))}
        frames = read_time(line.get("frames"), unit="frames")
        cells["duration_frames"] = str(frames.frames) if frames else ""
        present = {*self.fields, *(name for name, column in _COLUMN_OF.items() if line.get(column))}
        present |= {"slugline"} if "heading" in self.columns else set()
        edited = tuple(name for name in base if name in present and digest(cells[name]) != base[name])
        if {"seconds", "duration_frames"} <= set(edited):
            self.guesses.add(line, "Both Frames and Seconds were edited, and Frames was used.")
        return replace(row, revision=line.get("revision"), edited=edited)


_COLUMN_OF = {"scene": "scene", "label": "shot", "seconds": "seconds", "duration_frames": "frames"}


def completed(shot: ScriptShot, *, heading: str, people: Iterable[str], seconds: float) -> ScriptShot:
    """With a guess for what a new shot needs and its row doesn't state."""
    assert shot.row
    guesses: dict[str, Any] = {"description": heading, "size": stated_size(shot.description)}
    if not shot.row.id:
        guesses["characters"] = tuple(dict.fromkeys(people))
    shot = replace(shot, **{name: value for name, value in guesses.items() if not getattr(shot, name)})
    return shot if shot.row and "duration_frames" in shot.row.stated else replace(shot, seconds=seconds)


def _hundredths(cell: str) -> str:
    time = read_time(cell)
    return f"{time.at(USUAL_RATE):.2f}" if time else ""


def _names(cell: str, *, verbatim: bool) -> tuple[str, ...]:
    names = re.split(r"[,;\n]" if verbatim else r"[,;/&+\n、，]| and ", cell)
    return tuple(dict.fromkeys(filter(None, (n.strip() if verbatim else n.strip().upper() for n in names))))


def _check(line: Line, values: dict[str, Any]) -> None:
    lengths = [(name, values[name], limits.TEXT_LENGTH) for name in ("description", "sound", "notes")]
    names = (*values["characters"], *(speech.character for speech in values["dialogue"]))
    for what, text, limit in (*lengths, *(("name", name, limits.LINE_LENGTH) for name in names)):
        if len(text) > limit:
            raise line.refusal(f"the {what} is longer than the limit of {limit:,} characters.")
    for what, limit in (("characters", limits.NAMES_PER_LIST), ("dialogue", limits.SPEECHES_PER_LIST)):
        if len(values[what]) > limit:
            raise line.refusal(f"there are more than the limit of {limit:,} entries under {what}.")
