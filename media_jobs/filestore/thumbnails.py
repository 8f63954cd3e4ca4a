"""Small pictures of takes. They are made on first request, so no GPU worker spends time on them."""

import io
import logging
from contextlib import suppress
from typing import IO
from uuid import UUID

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, UnidentifiedImageError

from media_jobs.filestore.files import thumbnail_name
from media_jobs.imaging.pictures import UnreadablePicture, open_picture
from media_jobs.models import Take

log = logging.getLogger(__name__)

BOX = (640, 640)
_END_OF_JPEG = b"\xff\xd9"
#: A JPEG comment. A thumbnail without it may show an uploaded 16-bit PNG as white, so it is made again.
_MARK = b"Shotlock thumbnail 2"


def thumbnail(take: Take) -> bytes:
    """A JPEG of an image, or of a video's first frame. Raises OSError if the file can't be read."""
    trusted = take.made_by_id is not None or take.content_type != "image/png"
    if cached := stored_thumbnail(take.file.name, trusted=trusted):
        return cached
    with take.file.open("rb") as file:
        is_image = take.content_type.startswith("image/")
        data = thumbnail_of(_small_picture(file) if is_image else _first_frame(file, take.content_type))
    keep_beside(take.pk, thumbnail_name(take.file.name), data)
    return data


def stored_thumbnail(file_name: str, *, trusted: bool = False) -> bytes | None:
    """That of a take's file, if it has been made. One without the mark counts only if it is `trusted`."""
    name = thumbnail_name(file_name)
    with suppress(FileNotFoundError):
        with default_storage.open(name) as file:
            stored: bytes = file.read()
        if stored.endswith(_END_OF_JPEG) and (trusted or _MARK in stored):
            return stored
        default_storage.delete(name)  # It is suspect, or its writer died or is still at work.
    return None


def _small_picture(file: IO[bytes]) -> Image.Image:
    try:
        return open_picture(file, within=BOX)
    except UnreadablePicture as error:
        raise UnidentifiedImageError(f"The picture can't be read, as {error}.") from error


def _first_frame(file: IO[bytes], content_type: str) -> Image.Image:
    import av

    try:
        with av.open(file, "r", format=content_type.removeprefix("video/")) as container:
            picture: Image.Image = next(container.decode(video=0)).to_image()  # type: ignore[no-untyped-call]
    except (av.FFmpegError, IndexError, StopIteration) as error:
        raise UnidentifiedImageError("The video has no frame that can be read.") from error
    return picture


def thumbnail_of(picture: Image.Image) -> bytes:
    picture.thumbnail(BOX)
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=82, comment=_MARK)
    return jpeg.getvalue()


def keep_beside(take_id: UUID, name: str, data: bytes) -> None:
    """Store something that was made from the take. A failure is only logged, as it can be made again."""
    try:
        saved = default_storage.save(name, ContentFile(data))
        # Another request was quicker, or a purge was.
        if saved != name or not Take.objects.filter(pk=take_id).exists():
            default_storage.delete(saved)
    except Exception as error:
        log.warning("Could not keep %s: %s", name, error)
