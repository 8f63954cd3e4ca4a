"""One .storyboarder file, which holds the boards of one scene. Its pictures and sounds are in images/."""

import codecs
import re
from fractions import Fraction
from typing import Annotated

import msgspec

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.cues import Cue, is_unseen, read_cue
from storyboards.importers.drawings.bundles import Bundle, Member, tidy
from storyboards.importers.drawings.layers import Layers
from storyboards.importers.drawings.loose import check_picture
from storyboards.importers.drawings.sheets import Sheet, check_sheets
from storyboards.importers.files import clean
from storyboards.importers.layouts.speakers import read_inline
from storyboards.importers.screenplay import ScriptShot, Speech

#: From the bottom up, each with its opacity unless the board gives one.
_LAYERS = {"shot-generator": 1, "reference": 0.75, "fill": 1, "tone": 1, "pencil": 1, "ink": 1, "notes": 1}
#: A board's shorter side.
_SIDE = 900
_DEFAULT_MILLISECONDS = 2000
_HOUR = 3_600_000

Name = Annotated[str, msgspec.Meta(max_length=limits.LINE_LENGTH)]
Text = Annotated[str, msgspec.Meta(max_length=limits.TEXT_LENGTH)]
#: Storyboarder writes a number that was typed as text, and one that was cleared as "" or null.
Number = float | Name | None


class _Layer(msgspec.Struct):
    url: Name = ""
    opacity: Number = None


class _Audio(msgspec.Struct):
    filename: Name = ""


class _Board(msgspec.Struct):
    uid: Name = ""
    url: Name = ""
    layers: dict[str, _Layer | None] | None = None
    duration: Number = None
    dialogue: Text | None = None
    action: Text | None = None
    notes: Text | None = None
    audio: _Audio | None = None


class _Scene(msgspec.Struct, rename="camel"):
    boards: list[_Board]
    aspect_ratio: Number = None
    fps: Number = None
    default_board_timing: Number = None


class SceneFile:
    def __init__(self, member: Member, bundle: Bundle) -> None:
        self.path, self._bundle = member.path, bundle
        if member.size > limits.STORYBOARDER_BYTES:
            raise Invalid(f"{self.path} is larger than the limit of {limits.STORYBOARDER_BYTES // 2**20} MB.")
        try:
            self._scene = msgspec.json.decode(
                member.read(member.size).removeprefix(codecs.BOM_UTF8), type=_Scene
            )
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Invalid(f"{self.path} is not a sound Storyboarder file: {error}.") from error
        self.count = len(self._scene.boards)
        check_sheets(self.count, "boards")
        self._shape = self._number(self._scene.aspect_ratio, "aspect ratio", 0.25, 4) or 16 / 9

    @property
    def aspect_ratio(self) -> str:
        simple = Fraction(self._shape).limit_denominator(16)
        return (
            f"{simple.numerator}:{simple.denominator}"
            if abs(simple - self._shape) < 1e-4
            else f"{self._shape:.2f}:1"
        )

    @property
    def frame_rate(self) -> str:
        rate = self._number(self._scene.fps, "frame rate", 1, 120)
        return f"{round(rate, 3):g}" if rate else ""

    def sheets(self, title: str) -> tuple[Sheet, ...]:
        usual = self._number(self._scene.default_board_timing, "default length", 0, _HOUR)
        sheets: dict[str, Sheet] = {}
        for number, board in enumerate(self._scene.boards, 1):
            key = tidy(board.uid or board.url)
            if not key or key in sheets:
                key = f"{key} {number}"
            stated = self._number(board.duration, f"length of board {number}", 0, _HOUR)
            speeches = self._speeches(board.dialogue or "", number)
            seen = (each.character for each in speeches if not is_unseen(Cue(each.character, each.manner)))
            shot = ScriptShot(
                description=clean(board.action or "").strip(),
                characters=tuple(dict.fromkeys(filter(None, seen))),
                dialogue=speeches,
                seconds=(stated or usual or _DEFAULT_MILLISECONDS) / 1000,
            )
            picture = self._picture(board)
            sheets[key] = Sheet(
                key=key,
                name=f"{title}, board {number}",
                shot=shot,
                # One that only has words is left for a render. A blank one still holds its time.
                picture=picture if picture and (picture.layers or not shot.description) else None,
                audio=self._media(board.audio.filename) if board.audio else None,
                notes=clean(board.notes or "").strip(),
            )
        return tuple(sheets.values())

    def _picture(self, board: _Board) -> Layers | None:
        """None if all of its files are missing, or a blank page would replace its drawing."""
        listed = {name: layer for name, layer in (board.layers or {}).items() if layer}
        # Before version 1.6, the drawing itself was in the board's own file.
        if "fill" not in listed and self._find(board.url):
            listed["fill"] = _Layer(board.url)
        layers, complete = [], True
        for name in (name for name in _LAYERS if name in listed):
            opacity = self._number(listed[name].opacity, "opacity of a layer", 0, 1)
            if opacity == 0:
                continue
            if member := self._media(listed[name].url):
                layers.append((member, opacity or _LAYERS[name]))
            else:
                complete = False
        if not complete and (poster := self._find(board.url.replace(".png", "-posterframe.jpg"))):
            self._bundle.warn(poster.path, "This flat copy was used, as a layer of its board is missing.")
            layers = [(poster, 1)]
        for member, _ in layers:
            check_picture(member)
        size = (round(_SIDE * max(self._shape, 1)), round(_SIDE / min(self._shape, 1)))
        return Layers(size, tuple(layers)) if layers or complete else None

    def _find(self, name: str) -> Member | None:
        if re.search(r"[/\\]", name):
            raise Invalid(f"{self.path} names {tidy(name)}, which is outside its images folder.")
        return self._bundle.files.get(self.path.parent / "images" / tidy(name))

    def _media(self, name: str) -> Member | None:
        if not (member := self._find(name)) and name:
            self._bundle.warn(self.path.parent / "images" / name, "A board needs it, but it is missing.")
        return member

    def _speeches(self, text: str, number: int) -> tuple[Speech, ...]:
        """It is free text. Storyboarder itself copies "NAME: line" from the script."""
        lines = [line for each in clean(text).split("\n") if (line := each.strip())]
        if len(lines) > limits.SPEECHES_PER_LIST:
            most = limits.SPEECHES_PER_LIST
            raise Invalid(
                f"{self.path}: board {number} has more than the limit of {most:,} lines of dialogue."
            )
        speeches = []
        for line in lines:
            if (inline := read_inline(line)) and not inline.stopped:
                cue = read_cue(inline.name + inline.manner)
                speeches.append(Speech(cue.name, inline.text, cue.manner))
            else:
                speeches.append(Speech("", line))
        return tuple(speeches)

    def _number(self, value: float | str | None, what: str, least: float, most: float) -> float | None:
        if value is None or not str(value).strip():
            return None
        try:
            if least <= (number := float(value)) <= most:
                return number
        except ValueError:
            pass
        raise Invalid(f"{self.path}: the {what} is {value!r}, and should be from {least:,} to {most:,}.")
