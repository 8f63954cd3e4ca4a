"""Copies of takes with no metadata, for people outside the studio. Generators write the prompt into files.

Nothing is removed from a file, since a list of what to remove would miss something. A new file is made of
the pixels, or of the packets of a video or a sound, alone. That is quick, so no copy is stored.
"""

import io
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO

from PIL import Image, ImageCms, UnidentifiedImageError

from media_jobs.audio.containers import UnreadableAudio, container_of
from media_jobs.filestore.thumbnails import thumbnail
from media_jobs.imaging.pictures import UnreadablePicture, open_picture
from media_jobs.imaging.watermark import add_watermark
from media_jobs.models import Take

LARGE = (2560, 2560)


def clean_picture(take: Take, *, large: bool, watermark: str = "") -> bytes:
    """A JPEG of an image, or of a video's first frame."""
    try:
        if large and take.content_type.startswith("image/"):
            with take.file.open("rb") as file:
                picture = _in_srgb(open_picture(file, within=LARGE))
        else:
            picture = open_picture(thumbnail(take))
    except UnreadablePicture as error:
        raise UnidentifiedImageError(f"The picture can't be read, as {error}.") from error
    picture.info = {}
    if watermark:
        add_watermark(picture, watermark)
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=90 if large else 82)
    return jpeg.getvalue()


def _in_srgb(picture: Image.Image) -> Image.Image:
    """A colour profile holds text too, so it is applied instead of passed on."""
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # A viewer ignores a profile that it can't read.
            ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return picture


def clean_video(take: Take) -> IO[bytes]:
    """A temporary file with the first video and sound streams, not re-encoded. Closing it removes it."""
    with take.file.open("rb") as file:
        return _packets_alone(file, take.content_type.removeprefix("video/"), has_video=True)


def clean_sound(take: Take) -> IO[bytes]:
    """Likewise for audio, without its tags and its cover. It has the same bytes each time, for ranges."""
    with take.file.open("rb") as file:
        try:
            return _packets_alone(file, container_of(file).format, has_video=False)
        except UnreadableAudio as error:
            raise UnidentifiedImageError(str(error)) from error


def _packets_alone(file: IO[bytes], kind: str, *, has_video: bool) -> IO[bytes]:
    import av  # Loaded late: it adds 40 MB to a process, and most never see a video.

    with ExitStack() as on_failure:
        copy = on_failure.enter_context(TemporaryFile())
        try:
            with (
                av.open(file, "r", format=kind, metadata_errors="ignore") as source,
                av.open(copy, "w", format=kind, container_options={"fflags": "+bitexact"}) as target,
            ):
                kept = [*([source.streams.video[0]] if has_video else []), *source.streams.audio[:1]]
                streams = {each.index: target.add_stream_from_template(each, opaque=True) for each in kept}
                for packet in source.demux(kept):
                    if packet.size:
                        packet.stream = streams[packet.stream.index]
                        target.mux(packet)
        except (av.FFmpegError, IndexError, ValueError) as error:
            raise UnidentifiedImageError("The file can't be copied.") from error
        copy.seek(0)
        on_failure.pop_all()
    return copy
