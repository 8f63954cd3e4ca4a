"""What is burnt into an animatic: the shot's label in a corner, and its dialogue as subtitles."""

from dataclasses import dataclass
from itertools import accumulate

from PIL import Image, ImageDraw

from media_jobs.imaging.typeset import LEADING, Typeface
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.snapshot import BoardScene, BoardShot

_LINES = 2
_BACKING = (0, 0, 0, 185)


@dataclass(frozen=True)
class Overlay:
    """What is shown over a stretch of frames."""

    frames: int
    label: str = ""
    #: Each with the typeface of its speech, which knows the direction of the whole.
    lines: tuple[tuple[str, Typeface], ...] = ()


class Titler:
    def __init__(self, size: tuple[int, int], options: ExportOptions) -> None:
        self._options = options
        self._width, self._height = size
        self._type_size = min(size) / 22

    def overlays(self, scene: BoardScene, shot: BoardShot) -> list[Overlay]:
        """They fill the shot exactly. Each caption stays for a time in step with its length."""
        label = " · ".join(filter(None, (shot.label, scene.slugline))) if self._options.labels else ""
        cards = self._cards(shot) if self._options.captions else []
        if not cards:
            return [Overlay(shot.frames, label)]
        weights = list(accumulate(10 + sum(len(line) for line, _ in card) for card in cards))
        ends = [round(shot.frames * weight / weights[-1]) for weight in weights]
        return [
            Overlay(end - start, label, card)
            for start, end, card in zip([0, *ends], ends, cards, strict=False)
        ]

    def burn(self, picture: Image.Image, overlay: Overlay) -> Image.Image:
        if not (overlay.label or overlay.lines):
            return picture
        picture = picture.copy()
        canvas = ImageDraw.Draw(picture, "RGBA")
        size = self._type_size
        if overlay.label:
            face = Typeface(overlay.label, bold=True)
            fitted = min(0.75 * size, (self._width - 2 * size) / max(face.width(overlay.label, 1), 0.01))
            centre = size + face.width(overlay.label, fitted) / 2
            _draw(canvas, face, overlay.label, (centre, 1.2 * size), fitted)
        for row, (line, face) in enumerate(reversed(overlay.lines)):
            _draw(
                canvas,
                face,
                line,
                (self._width / 2, self._height - (1.6 + row * LEADING * 1.15) * size),
                size,
            )
        return picture

    def _cards(self, shot: BoardShot) -> list[tuple[tuple[str, Typeface], ...]]:
        cards = []
        for speech in shot.dialogue:
            text = f"{speech.character}: {speech.line}" if speech.character else speech.line
            face = Typeface(text)
            if any(map(str.isalpha, speech.line)):  # The speaker's name may be in another script.
                face.rtl = Typeface(speech.line).rtl
            lines = [(line, face) for line in self._balanced(face, text)]
            cards += [tuple(lines[start : start + _LINES]) for start in range(0, len(lines), _LINES)]
        return cards

    def _balanced(self, face: Typeface, text: str) -> list[str]:
        """As few lines as the frame allows, of about one length, so that no word is left alone."""
        size, room = self._type_size, 0.8 * self._width
        lines = face.wrap(text, size, room)
        if len(lines) < 2:
            return lines
        mean = sum(face.width(line, size) for line in lines) / len(lines)
        even = face.wrap(text, size, min(room, mean + face.longest_word(text, size)))
        return even if len(even) == len(lines) else lines


def _draw(
    canvas: ImageDraw.ImageDraw, face: Typeface, line: str, at: tuple[float, float], size: float
) -> None:
    x, y = at
    half_width, half_height = face.width(line, size) / 2 + 0.4 * size, LEADING * 1.15 * size / 2
    canvas.rectangle(
        (x - half_width, round(y - half_height), x + half_width, round(y + half_height) - 1), _BACKING
    )
    face.draw(canvas, at, line, size, "white", align="centre")
