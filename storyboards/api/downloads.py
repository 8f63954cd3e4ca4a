"""Sends stored files, with the byte ranges that a browser needs to seek in a video."""

import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.files import File
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from PIL import UnidentifiedImageError
from rest_framework.negotiation import DefaultContentNegotiation

from media_jobs.audio.containers import UnreadableAudio
from media_jobs.common.errors import NotFound
from media_jobs.filestore.files import StorageFailed
from media_jobs.filestore.thumbnails import thumbnail
from media_jobs.filestore.waveforms import waveform
from media_jobs.models import Take

log = logging.getLogger(__name__)

#: A take never changes. It is private, so no shared cache may keep it.
_FOREVER = {"Cache-Control": "private, max-age=31536000, immutable"}
_BLOCK = 256 * 1024


class AnyAccept(DefaultContentNegotiation):
    """A file goes out as what it is, and an error as JSON, whatever the client accepts."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def send_take(request: HttpRequest, take: Take, *, download_as: str = "") -> HttpResponseBase:
    name = download_as or take.file.name.rpartition("/")[2]
    headers = {**_FOREVER, "Content-Disposition": str(content_disposition_header(bool(download_as), name))}
    try:
        return send_file(request, take.file.open("rb"), take.content_type, headers)
    except Exception as error:
        raise unreadable(take, error) from error


def send_file(
    request: HttpRequest, file: "File[Any]", content_type: str, headers: Mapping[str, str]
) -> HttpResponseBase:
    """All of it, or the range that was asked for. It is closed afterwards."""
    size = file.size
    start, end = _range(request.headers.get("Range", ""), size) or (0, size)
    if start >= end:
        file.close()
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    headers = {**headers, "Accept-Ranges": "bytes", "Content-Length": str(end - start)}
    response = StreamingHttpResponse(_blocks(file, start, end), content_type, headers=headers)
    if end - start < size:
        response.status_code = 206
        response["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
    return response


def send_thumbnail(take: Take) -> HttpResponse:
    if not take.content_type.startswith(("image/", "video/")):
        raise NotFound("Only pictures and videos have thumbnails.")
    try:
        return HttpResponse(thumbnail(take), "image/jpeg", headers=_FOREVER)
    except Exception as error:
        raise unreadable(take, error) from error


def send_waveform(take: Take) -> HttpResponse:
    from media_jobs.audio.waveform import PEAKS_PER_SECOND

    if not take.is_audio:
        raise NotFound("Only audio has a waveform.")
    try:
        outline = {"per_second": PEAKS_PER_SECOND, "peaks": list(waveform(take))}
    except Exception as error:
        raise unreadable(take, error) from error
    return JsonResponse(outline, headers=_FOREVER, json_dumps_params={"separators": (",", ":")})


def unreadable(take: Take, error: Exception) -> StorageFailed | NotFound:
    log.warning("Could not read %s: %r", take.file.name, error)
    if isinstance(error, FileNotFoundError | UnidentifiedImageError | UnreadableAudio):
        return NotFound("The take's file is missing or damaged.")
    return StorageFailed("The take's file could not be read from storage.")


def _range(header: str, size: int) -> tuple[int, int] | None:
    """A header that asks for several ranges, or makes no sense, gets the whole file."""
    match = re.fullmatch(r"bytes=([0-9]{0,18})-([0-9]{0,18})", header)
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return max(0, size - int(last)), size
    return int(first), min(int(last) + 1, size) if last else size


def _blocks(file: "File[Any]", start: int, end: int) -> Iterator[bytes]:
    with file:
        file.seek(start)
        while block := file.read(min(_BLOCK, end - file.tell())):
            yield block
