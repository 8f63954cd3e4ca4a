"""What is burnt into an animatic: the shot's label in a corner, and its dialogue as subtitles."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
from PIL import Image, ImageDraw

from media_jobs.imaging.frames import Stamp
from media_jobs.imaging.typeset import LEADING, Typeface
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.snapshot import BoardScene, BoardShot, Speech

_LINES = 2
#: How much of the picture the band behind a text hides, of 255.
_BACKING = 185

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

    def stamps(self, overlay: Overlay) -> list[Stamp]:
        size, stamps = self._type_size, []
        if overlay.label:
            face, room = Typeface(overlay.label, bold=True), self._width - self._reserved - 2 * size
            fitted = min(0.75 * size, room / max(face.width(overlay.label, 1), 0.01))
            centre = size + face.width(overlay.label, fitted) / 2
            stamps.append(self._stamp(face, overlay.label, (centre, 1.2 * size), fitted))
        for row, (line, face) in enumerate(reversed(overlay.lines)):
            middle = self._height - (1.6 + row * LEADING * 1.15) * size
            stamps.append(self._stamp(face, line, (self._width / 2, middle), size))
        return stamps

    def burn(self, picture: Image.Image, overlay: Overlay) -> Image.Image:
        """The same, on a copy of a picture of the video's size."""
        pixels = np.array(picture.convert("RGB"))
        for levels, left, top, opacity in self.stamps(overlay):
            patch = pixels[top : top + len(levels), left : left + levels.shape[1]]
            patch[:] = patch * (1 - np.asarray(opacity)[..., None] / 255) + levels[..., None]
        return Image.fromarray(pixels)

    def _stamp(self, face: Typeface, line: str, at: tuple[float, float], size: float) -> Stamp:
        """White text on a dark band, with room for marks that reach beyond that."""
        x, y = at
        half_width, half_height = face.width(line, size) / 2 + 0.4 * size, LEADING * 1.15 * size / 2
        left, top = (2 * int(max(edge, 0) / 2) for edge in (x - half_width, y - 2 * half_height))
        right = min(2 * math.ceil((x + half_width) / 2), self._width)
        bottom = min(2 * math.ceil(y / 2 + half_height), self._height)
        text, opacity = (Image.new("L", (right - left, bottom - top)) for _ in range(2))
        face.draw(ImageDraw.Draw(text), (x - left, y - top), line, size, "white", align="centre")
        opacity.paste(_BACKING, (0, round(y - half_height) - top, text.width, round(y + half_height) - top))
        opacity.paste(255, mask=text)
        return Stamp(np.asarray(text), left, top, np.asarray(opacity))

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
