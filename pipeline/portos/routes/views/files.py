"""Takes, under the names that PortOS gives its files. A name is only ever looked up, never used as a path."""

from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from rest_framework.request import Request

from media_jobs.common.errors import NotFound
from media_jobs.models import Take
from pipeline.portos.files import takes_named
from pipeline.portos.routes.lookup import as_uuid
from pipeline.portos.routes.views.base import PortosView
from storyboards.accounts import access
from storyboards.api.downloads import send_take, send_thumbnail


class File(PortosView):
    def get(self, request: Request, folder: str, name: str) -> HttpResponseBase:
        """Scripts make the name from a job id and .png or .mp4, so any extension finds the take."""
        stem = name.rpartition(".")[0]
        medium = "image" if folder == "images" else "video"
        key = as_uuid(stem)
        ours = Take.objects.filter(Q(job=key) | Q(pk=key)) if key else Take.objects.none()
        imported = takes_named(f"{stem}.mp4" if folder == "video-thumbnails" else name)
        if not (take := self._first(ours, medium) or self._first(imported, medium)):
            raise NotFound("There is no such file.")
        return send_thumbnail(take) if folder == "video-thumbnails" else send_take(request, take)

    def _first(self, takes: QuerySet[Take], medium: str) -> Take | None:
        return (
            access.visible(self.user, takes, "slot__series_key")
            .filter(content_type__startswith=medium)
            .first()
        )
