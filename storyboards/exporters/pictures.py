"""Reads takes through the storage API, and draws a marked placeholder where there is none to read."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from io import BytesIO
from typing import IO

from django.core.files.storage import default_storage
from PIL import Image, ImageDraw

from media_jobs.common.threads import ahead
from media_jobs.filestore.files import StorageFailed
from media_jobs.imaging.pictures import UnreadablePicture, decode
from media_jobs.imaging.typeset import Typeface
from storyboards.exporters.monitor import Monitor, warn_of
from storyboards.exporters.snapshot import BoardShot, Leaf, Media

log = logging.getLogger(__name__)

PLACEHOLDER_MARK = "NOT RENDERED"
NO_TAKE = "A placeholder stands in where there is no take"

_PORTABLE = {"image/png": "png", "image/jpeg": "jpg"}


def open_media(media: Media) -> IO[bytes] | None:
    """None if the file is gone. Storage that is merely down must not pass for a missing take."""
    with reading_storage(media), suppress(FileNotFoundError):
        return default_storage.open(media.name, "rb")
    return None


@contextmanager
def reading_storage(media: Media) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.warning("Could not read %s: %r", media.name, error)
        raise StorageFailed("A take's file could not be read from storage.") from error


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    #: The take and its bytes. A placeholder has neither.
    source: Media | None = None
    data: bytes = b""
    #: Whether the bytes look right as they are. Editors and comic readers may ignore EXIF, or show black
    #: behind a transparent drawing.
    plain: bool = True

    def portable(self) -> tuple[str, bytes]:
        """An extension and a file that any editor or reader opens: the original, where it is one."""
        extension = _PORTABLE.get(self.source.content_type) if self.source else None
        if extension and self.plain:
            return extension, self.data
        file = BytesIO()
        if extension == "jpg":  # A photograph would be ten times the size as a PNG.
            self.image.save(file, "JPEG", quality=95, icc_profile=self.image.info.get("icc_profile"))
            return extension, file.getvalue()
        self.image.save(file, "PNG", compress_level=3)
        return "png", file.getvalue()


class Pictures:
    """Loads one picture at a time, and notes those that it could not. `reading_pictures` makes one."""

    def __init__(self) -> None:
        self.absent: list[str] = []
        self.unreadable: list[str] = []
        self._expected: deque[Media] = deque()
        self._coming: Iterator[Picture | None] = iter(())

    @contextmanager
    def expecting(self, order: Sequence[Media]) -> Iterator[None]:
        """Decode each of these on another core, while the one before it is in use."""
        with closing(ahead(load, order, by=1)) as self._coming:
            self._expected = deque(order)
            yield

    def _load(self, media: Media) -> Picture | None:
        if self._expected and self._expected[0] is media:
            self._expected.popleft()
            return next(self._coming)
        return load(media)

    def first_of(self, choices: Sequence[Media], name: str) -> Picture | None:
        for media in choices:
            if picture := self._load(media):
                return picture
            self.unreadable.append(name)
        self.absent.append(name)
        return None

    def of_shot(self, shot: BoardShot) -> Picture | None:
        return self.first_of([shot.picture] if shot.picture else [], shot.label)

    def note_lack(self, shot: BoardShot) -> None:
        """For a caller that has itself found no picture for the shot."""
        if shot.picture:
            self.unreadable.append(shot.label)
        self.absent.append(shot.label)


@contextmanager
def reading_pictures(monitor: Monitor) -> Iterator[Pictures]:
    pictures = Pictures()
    yield pictures
    warn_of(monitor, "The take's file is missing or damaged", pictures.unreadable)
    warn_of(monitor, NO_TAKE, pictures.absent)


def load(media: Media, *, within: tuple[int, int] | None = None) -> Picture | None:
    if not (file := open_media(media)):
        return None
    with file:
        data = file.read()
    try:
        decoded = decode(data, within=within)
    except UnreadablePicture:
        return None
    return Picture(decoded.image, media, data, decoded.plain)


def first_frame(media: Media) -> Image.Image | None:
    """A picture itself, or the start of a video."""
    if media.content_type.startswith("image/"):
        return picture.image if (picture := load(media)) else None
    from media_jobs.imaging.footage import DamagedVideo, footage  # Loaded late, as PyAV is large.

    if file := open_media(media):
        with file, suppress(DamagedVideo):
            [(image, _)] = footage(file, media.content_type, rate=Fraction(24), frames=1, check=lambda: None)
            return image
    return None


def placeholder(size: tuple[int, int], name: str) -> Picture:
    """A crossed-out card that nobody could take for a render."""
    width, height = size
    unit = min(size) / 20
    image = Image.new("RGB", size, "#e4e4e4")
    canvas = ImageDraw.Draw(image)
    for diagonal in ((0, 0, width, height), (0, height, width, 0)):
        canvas.line(diagonal, "#c4c4c4", max(1, round(unit / 12)))
    canvas.rectangle((0, height / 2 - 3 * unit, width, height / 2 + 3 * unit), "#e4e4e4")
    for text, largest, rise in ((name, 2.6 * unit, unit), (PLACEHOLDER_MARK, 1.1 * unit, -1.7 * unit)):
        face = Typeface(text, bold=True)
        fitted = min(largest, 0.9 * width / max(face.width(text, 1), 0.01))
        face.draw(canvas, (width / 2, height / 2 - rise), text, fitted, "#555555", align="centre")
    return Picture(image)


def blank_leaf(leaf: Leaf) -> Picture:
    return placeholder((1024, 1536), leaf.name)
