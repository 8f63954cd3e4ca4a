"""What is burnt into an animatic: the shot's label in a corner, and its dialogue as subtitles."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from PIL import Image, ImageDraw

from media_jobs.imaging.typeset import LEADING, Typeface
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.snapshot import BoardScene, BoardShot, Speech

_LINES = 2
_BACKING = (0, 0, 0, 185)

Card = tuple[tuple[str, Typeface], ...]


@dataclass(frozen=True)
class Overlay:
    """What is shown over a stretch of frames."""

    frames: int
    label: str = ""
    #: Each with the typeface of its speech, which knows the direction of the whole.
    lines: tuple[tuple[str, Typeface], ...] = ()


class Titler:
    def __init__(
        self, size: tuple[int, int], options: ExportOptions, rate: Fraction = Fraction(24), reserved: int = 0
    ) -> None:
        """`reserved` is the width at the top right that a label has to leave free."""
        self._options, self._rate, self._reserved = options, rate, reserved
        self._width, self._height = size
        self._type_size = min(size) / 22

    def overlays(self, scene: BoardScene, shot: BoardShot) -> list[Overlay]:
        """They fill the shot exactly. A line's caption comes when it is heard, if that is within the shot."""
        label = " · ".join(filter(None, (shot.label, scene.slugline))) if self._options.labels else ""
        lines = [self._cards(speech) for speech in shot.dialogue] if self._options.captions else []
        if not any(lines):
            return [Overlay(shot.frames, label)]
        cuts = [0, *(round(start * self._rate) for start, _ in shot.line_times[1:]), shot.frames]
        spans = [end - start for start, end in pairwise(cuts)]
        if shot.line_times and all(0 < len(cards) <= span for cards, span in zip(lines, spans, strict=True)):
            return [
                each for cards, span in zip(lines, spans, strict=True) for each in _spread(cards, span, label)
            ]
        return _spread([card for cards in lines for card in cards], shot.frames, label)

    def burn(self, picture: Image.Image, overlay: Overlay) -> Image.Image:
        if not (overlay.label or overlay.lines):
            return picture
        picture = picture.copy()
        canvas = ImageDraw.Draw(picture, "RGBA")
        size = self._type_size
        if overlay.label:
            face = Typeface(overlay.label, bold=True)
            fitted = min(
                0.75 * size,
                (self._width - self._reserved - 2 * size) / max(face.width(overlay.label, 1), 0.01),
            )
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

    def _cards(self, speech: Speech) -> list[Card]:
        text = f"{speech.character}: {speech.line}" if speech.character else speech.line
        face = Typeface(text)
        if any(map(str.isalpha, speech.line)):  # The speaker's name may be in another script.
            face.rtl = Typeface(speech.line).rtl
        lines = [(line, face) for line in self._balanced(face, text)]
        return [tuple(lines[start : start + _LINES]) for start in range(0, len(lines), _LINES)]

    def _balanced(self, face: Typeface, text: str) -> list[str]:
        """As few lines as the frame allows, of about one length, so that no word is left alone."""
        size, room = self._type_size, 0.8 * self._width
        lines = face.wrap(text, size, room)
        if len(lines) < 2:
            return lines
        mean = sum(face.width(line, size) for line in lines) / len(lines)
        even = face.wrap(text, size, min(room, mean + face.longest_word(text, size)))
        return even if len(even) == len(lines) else lines


def _spread(cards: list[Card], frames: int, label: str) -> list[Overlay]:
    """Each stays for a time in step with its length."""
    weights = list(accumulate(10 + sum(len(line) for line, _ in card) for card in cards))
    ends = [round(frames * weight / weights[-1]) for weight in weights]
    return [
        Overlay(end - start, label, card) for start, end, card in zip([0, *ends], ends, cards, strict=False)
    ]


def _draw(
    canvas: ImageDraw.ImageDraw, face: Typeface, line: str, at: tuple[float, float], size: float
) -> None:
    x, y = at
    half_width, half_height = face.width(line, size) / 2 + 0.4 * size, LEADING * 1.15 * size / 2
    canvas.rectangle(
        (x - half_width, round(y - half_height), x + half_width, round(y + half_height) - 1), _BACKING
    )
    face.draw(canvas, at, line, size, "white", align="centre")
