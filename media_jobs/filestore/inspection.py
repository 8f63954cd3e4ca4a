"""Checks that a file really is an image or a video, whatever its sender says."""

import io
from dataclasses import dataclass

from django.conf import settings
from PIL import ExifTags, Image

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid

MAX_PIXELS = 64_000_000

_IMAGE_TYPES = {
    "PNG": ("png", "image/png"),
    "JPEG": ("jpg", "image/jpeg"),
    "MPO": ("jpg", "image/jpeg"),  # A JPEG from a phone, with more pictures after the first.
    "WEBP": ("webp", "image/webp"),
}


@dataclass(frozen=True)
class FileInfo:
    extension: str
    content_type: str
    width: int | None = None
    height: int | None = None


def inspect(data: bytes, medium: Medium) -> FileInfo:
    """Describe the file, or raise `Invalid` with what is wrong with it."""
    check_size(len(data))
    if not data:
        raise Invalid("The file is empty.")
    return _inspect_image(data) if medium == Medium.IMAGE else _inspect_video(data)


def check_size(size: int) -> None:
    limit = settings.SHOTLOCK_MAX_FILE_BYTES
    if size > limit:
        raise Invalid(f"The file is larger than the limit of {limit / 2**20:g} MB.")


def _inspect_image(data: bytes) -> FileInfo:
    too_large = Invalid(f"The image has more than {MAX_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as image:
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise too_large
            image.load()
            if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):  # Turned on its side.
                width, height = height, width
            return FileInfo(*_IMAGE_TYPES[str(image.format)], width, height)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError) as error:
        raise Invalid("The file is not a whole PNG, JPEG or WebP image.") from error


def _inspect_video(data: bytes) -> FileInfo:
    import av  # Loaded late: it adds 40 MB to a process, and most never see a video.

    broken = Invalid("The file is not a playable MP4 or WebM video.")
    # The format is named, never guessed: FFmpeg also reads playlists, which would make it fetch things.
    if data[4:8] == b"ftyp":
        extension = "mp4"
    elif data.startswith(b"\x1a\x45\xdf\xa3"):
        extension = "webm"
    else:
        raise broken
    try:
        with av.open(io.BytesIO(data), "r", format=extension) as container:
            stream = container.streams.video[0]
            if stream.width * stream.height > MAX_PIXELS:
                raise broken
            packets = sum(1 for packet in container.demux(stream) if packet.size and not packet.is_corrupt)
            if packets < stream.frames:
                raise Invalid("The video is cut short.")
        with av.open(io.BytesIO(data), "r", format=extension) as container:
            frame = next(container.decode(video=0))
    except (av.FFmpegError, IndexError, StopIteration) as error:
        raise broken from error
    return FileInfo(extension, f"video/{extension}", frame.width, frame.height)
