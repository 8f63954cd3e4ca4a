"""A guest's pictures, videos and sounds. None has the metadata of a stored file, or is a redirect to one."""

from typing import Any
from uuid import UUID

from django.core.files import File
from django.http import FileResponse, HttpResponse, HttpResponseBase, HttpResponseNotModified
from rest_framework.request import Request

from media_jobs.filestore.clean_copies import clean_picture, clean_sound, clean_video
from media_jobs.models import Take
from storyboards.api.downloads import send_file, unreadable
from storyboards.api.guests.base import GuestView
from storyboards.guests import rates
from storyboards.guests.rounds import shows_picture
from storyboards.guests.showing import no_picture, showing_of
from storyboards.review.sounds import SoundKind


class FileView(GuestView):
    large = False

    def get(self, request: Request, link: UUID, pk: UUID) -> HttpResponseBase:
        """A browser may keep it, but must ask before each use, which a withdrawn link refuses."""
        if not (self.shows(pk) and (take := Take.objects.filter(pk=pk).first())):
            raise no_picture()
        headers = {"Cache-Control": "private, no-cache", "ETag": f'"{pk}"'}
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return HttpResponseNotModified(headers=headers)
        try:
            return self.send(take, headers)
        except Exception as error:
            raise unreadable(take, error) from error

    def shows(self, take_id: UUID) -> bool:
        return shows_picture(self.visit.link, take_id)

    def send(self, take: Take, headers: dict[str, str]) -> HttpResponseBase:
        jpeg = clean_picture(take, large=self.large, watermark=self.visit.link.watermark)
        return HttpResponse(jpeg, "image/jpeg", headers=headers)


class ThumbnailView(FileView):
    rate = rates.THUMBNAILS


class PictureView(FileView):
    rate = rates.PICTURES
    large = True


class VideoView(FileView):
    rate = rates.VIDEOS

    def shows(self, take_id: UUID) -> bool:
        """Of an earlier round's video, there is only the first frame."""
        place = showing_of(self.visit.link).places.get(take_id)
        return place is not None and place[1].field == "video"

    def send(self, take: Take, headers: dict[str, str]) -> HttpResponseBase:
        return FileResponse(clean_video(take), content_type=take.content_type, headers=headers)


class ReadingView(FileView):
    rate = rates.READINGS
    kind = SoundKind.DIALOGUE

    def shows(self, take_id: UUID) -> bool:
        sound = showing_of(self.visit.link).sounds.get(take_id)
        return sound is not None and sound.kind == self.kind

    def send(self, take: Take, headers: dict[str, str]) -> HttpResponseBase:
        return send_file(self.request, self.open(take), take.content_type, headers)

    def open(self, take: Take) -> "File[Any]":
        """A reading is stored without tags."""
        file: File[Any] = take.file.open("rb")
        return file


class TrackView(ReadingView):
    rate = rates.TRACKS
    kind = SoundKind.TRACK

    def open(self, take: Take) -> "File[Any]":
        return File(clean_sound(take))
