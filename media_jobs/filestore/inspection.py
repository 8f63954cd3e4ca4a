"""Checks that a file really is an image, a video or audio, whatever its sender says."""

from dataclasses import dataclass
from typing import IO

from django.conf import settings

from media_jobs.audio.containers import UnreadableAudio
from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.imaging.pictures import OversizedPicture, UnreadablePicture, as_file, decode, file_size

MAX_PIXELS = 64_000_000
#: A web process decodes an upload, and Pillow holds four whole copies of a WebP as it does.
MAX_UPLOADED_WEBP_PIXELS = 14_000_000
MAX_AUDIO_SECONDS = 4 * 3600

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
    seconds: float | None = None


def inspect(data: bytes | IO[bytes], medium: Medium, *, uploaded: bool = False) -> FileInfo:
    """Describe the file, or raise `Invalid` with what is wrong with it. An open file is read in parts."""
    file = as_file(data)
    check_size(size := file_size(file))
    if not size:
        raise Invalid("The file is empty.")
    match medium:
        case Medium.IMAGE:
            return _inspect_image(file, uploaded)
        case Medium.VIDEO:
            return _inspect_video(file)
        case Medium.AUDIO:
            return _inspect_audio(file)


def check_size(size: int) -> None:
    limit = settings.SHOTLOCK_MAX_FILE_BYTES
    if size > limit:
        raise Invalid(f"The file is larger than the limit of {limit / 2**20:g} MB.")


def _inspect_image(file: IO[bytes], uploaded: bool) -> FileInfo:
    most, advice = MAX_PIXELS, ""
    if uploaded and file.read(12)[8:] == b"WEBP":
        most, advice = MAX_UPLOADED_WEBP_PIXELS, " That is the limit for WebP: send it as a PNG or JPEG."
    try:
        # Only decoding it shows that it is whole. The pixels themselves are not needed.
        picture = decode(file, within=(64, 64), formats=("PNG", "JPEG", "WEBP"), max_pixels=most)
    except OversizedPicture:
        raise Invalid(f"The image has more than {most // 10**6} million pixels.{advice}") from None
    except UnreadablePicture as error:
        kinds = "PNG, JPEG, WebP, HEIC, TIFF or PSD" if uploaded else "PNG, JPEG or WebP"
        raise Invalid(f"The file is not a whole {kinds} image.") from error
    return FileInfo(*_IMAGE_TYPES[picture.format], *picture.size)


def _inspect_video(file: IO[bytes]) -> FileInfo:
    import av  # Loaded late: it adds 40 MB to a process, and most never see a video.

    broken = Invalid("The file is not a playable MP4 or WebM video.")
    # The format is named, never guessed: FFmpeg also reads playlists, which would make it fetch things.
    header = file.read(8)
    if header[4:] == b"ftyp":
        extension = "mp4"
    elif header.startswith(b"\x1a\x45\xdf\xa3"):
        extension = "webm"
    else:
        raise broken
    try:
        file.seek(0)
        with av.open(file, "r", format=extension) as container:
            stream = container.streams.video[0]
            if stream.width * stream.height > MAX_PIXELS:
                raise broken
            packets = sum(1 for packet in container.demux(stream) if packet.size and not packet.is_corrupt)
            if packets < stream.frames:
                raise Invalid("The video is cut short.")
        file.seek(0)
        with av.open(file, "r", format=extension) as container:
            frame = next(container.decode(video=0))
    except (av.FFmpegError, IndexError, StopIteration) as error:
        raise broken from error
    return FileInfo(extension, f"video/{extension}", frame.width, frame.height)


def _inspect_audio(file: IO[bytes]) -> FileInfo:
    from media_jobs.audio.decoding import probe

    try:
        info = probe(file, most_seconds=MAX_AUDIO_SECONDS)
    except UnreadableAudio as error:
        raise Invalid(str(error)) from error
    return FileInfo(info.container.extension, info.container.content_type, seconds=info.seconds)
