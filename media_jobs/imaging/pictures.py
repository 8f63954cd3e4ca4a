"""Opens pictures as a viewer shows them, and fits them to a frame. No other module calls `Image.open`."""

import struct
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import SEEK_END, BytesIO
from typing import IO

from PIL import ExifTags, Image

from media_jobs.imaging.foreign import check_flat, has_spare_channel

Size = tuple[int, int]

#: By EXIF orientation. From 5 on, the picture is stored on its side.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
#: Metadata that describes the file as it is stored. Pillow would write some of it into a copy.
_SPENT = {
    "exif",
    "Raw profile type exif",
    "xmp",
    "XML:com.adobe.xmp",
    "transparency",
    "icc_profile",
    "comment",
}
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_UNREADABLE = "it is damaged, too large or not an image"

#: A process decodes one large picture at a time, so its peak memory doesn't grow with its threads.
_LARGE_PICTURE = threading.RLock()
_LARGE_PIXELS = 4_000_000
_LARGE_BYTES = 16 * 2**20
_STRIP_PIXELS = 500_000


class UnreadablePicture(ValueError):
    """The bytes are not a whole image file."""


class OversizedPicture(UnreadablePicture):
    """It has too many pixels to be decoded."""


@dataclass(frozen=True)
class Decoded:
    #: Upright, in RGB, and on white where the file is transparent.
    image: Image.Image
    #: Pillow's name for it, such as PNG.
    format: str
    #: Of the whole picture, upright.
    size: Size
    #: Whether the file looks right even in a program that ignores EXIF, transparency, CMYK and 16-bit grey.
    plain: bool


def open_picture(data: bytes | IO[bytes], *, within: Size | None = None) -> Image.Image:
    """An image file as a viewer shows it: upright, in RGB, and on white where it is transparent."""
    return decode(data, within=within).image


def decode(
    data: bytes | IO[bytes],
    *,
    within: Size | None = None,
    formats: tuple[str, ...] | None = None,
    max_pixels: int | None = None,
) -> Decoded:
    """Read all of an image file. Shrinking it to fit `within` a size takes far less memory."""
    file = as_file(data)
    with _damage_refused(), ExitStack() as stack:
        if file_size(file) > _LARGE_BYTES:  # A WebP is read whole as it is opened.
            stack.enter_context(_LARGE_PICTURE)
        stored: Image.Image = Image.open(file, formats=formats)
        check_flat(stored)
        width, height = stored.size
        if max_pixels and width * height > max_pixels:
            raise OversizedPicture(_UNREADABLE)
        if width * height > _LARGE_PIXELS:
            stack.enter_context(_LARGE_PICTURE)
        if within:  # A JPEG can be decoded at down to an eighth of its size.
            factor = _spare_factor(stored.size, within)
            stored.draft(None, (max(1, width // factor), max(1, height // factor)))
        stored.load()
        if stored.format == "TIFF":  # Pillow turns one upright as it loads it.
            width, height = stored.size
        kind = str(stored.format)
        if has_spare_channel(stored, file):
            stored = stored.convert("RGB")
        orientation = _orientation(stored)
        plain = orientation == 1 and _is_plain(stored)
        image = _reduce(stored, _spare_factor(stored.size, within) if within else 1)
        info = {key: value for key, value in stored.info.items() if key not in _SPENT}
        if stored.mode.startswith("RGB") and (profile := stored.info.get("icc_profile")):
            info["icc_profile"] = profile
        del stored  # So that its pixels are freed before the lock is.
    if orientation in _TURNS:
        image = image.transpose(_TURNS[orientation])
    if within:
        image.thumbnail(within)
    image.info = info
    return Decoded(image, kind, (height, width) if orientation >= 5 else (width, height), plain)


def open_layer(file: IO[bytes], *, max_pixels: int) -> Image.Image:
    """One layer of a drawing, in RGBA."""
    with _damage_refused():
        layer = Image.open(file, formats=("PNG", "JPEG"))
        if layer.width * layer.height > max_pixels:
            raise OversizedPicture(_UNREADABLE)
        layer.load()
        return layer if layer.mode == "RGBA" else layer.convert("RGBA")


def convert(file: IO[bytes], kind: str, target: IO[bytes], *, max_pixels: int) -> None:
    """Write what a viewer shows of a file of this `kind`: a HEIF as a JPEG, and anything else as a PNG."""
    with _LARGE_PICTURE:  # Until its copy is written.
        picture = decode(file, formats=(kind,), max_pixels=max_pixels).image
        profile = picture.info.get("icc_profile")
        if kind == "HEIF":
            picture.save(target, "JPEG", quality=95, subsampling=0, icc_profile=profile)
        else:
            picture.save(target, "PNG", compress_level=3, icc_profile=profile)


def as_file(data: bytes | IO[bytes]) -> IO[bytes]:
    return BytesIO(data) if isinstance(data, bytes | bytearray | memoryview) else data


def file_size(file: IO[bytes]) -> int:
    """Leaves the file at its start."""
    file.seek(0, SEEK_END)
    size = file.tell()
    file.seek(0)
    return size


def letterbox(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The whole picture, as large as fits, centred on black."""
    picture = _flatten(picture)
    if picture.size == size:
        return picture
    scale = min(size[0] / picture.width, size[1] / picture.height)
    width, height = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    frame = Image.new("RGB", size)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3)
    frame.paste(fitted, ((size[0] - width) // 2, (size[1] - height) // 2))
    return frame


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except UnreadablePicture:
        raise
    except Image.DecompressionBombError as error:
        raise OversizedPicture(_UNREADABLE) from error
    except _DAMAGE as error:
        if getattr(error, "errno", None):  # The disk failed, and the picture may be sound.
            raise
        raise UnreadablePicture(_UNREADABLE) from error


def _orientation(picture: Image.Image) -> int:
    """A viewer ignores EXIF that it can't read. `ImageOps.exif_transpose` fails on it, and on odd tags."""
    try:
        orientation = picture.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return 1
    return int(orientation) if orientation in _TURNS else 1


def _is_plain(picture: Image.Image) -> bool:
    if picture.mode == "RGBA":
        return picture.getextrema()[-1] == (255, 255)
    return picture.mode in ("1", "L", "P", "RGB") and not picture.has_transparency_data


def _spare_factor(size: Size, within: Size) -> int:
    """What the sides can be divided by, and still leave twice the detail that the result shows."""
    return max(1, max(size) // (2 * max(within)))


def _reduce(picture: Image.Image, factor: int) -> Image.Image:
    """Flatten and shrink it a strip at a time, since each conversion makes a copy."""
    if factor == 1 and picture.mode == "RGB" and not picture.has_transparency_data:
        return picture
    width, height = picture.size
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    reduced = Image.new("RGB", (-(-width // factor), -(-height // factor)))
    for top in range(0, height, rows):
        strip = _flatten(picture.crop((0, top, width, min(top + rows, height))))
        reduced.paste(strip.reduce(factor), (0, top // factor))
    return reduced


def _flatten(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Pillow clips 16-bit greys to white rather than scale them.
        picture = picture.convert("I").point(_greys(picture.info.get("transparency")), "L")
        picture.info.pop("transparency", None)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")


@lru_cache(maxsize=2)
def _greys(transparent: int | None) -> list[int]:
    return [255 if level == transparent else round(level / 257) for level in range(2**16)]
