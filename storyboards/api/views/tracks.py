"""Music, voice-overs and effects."""

from pathlib import PurePath

from django.conf import settings
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.api.serializers.tracks import NewTrackSerializer, TrackSerializer
from storyboards.api.views.base import RecordViewSet, View, creates, lists
from storyboards.models import Issue, Track
from storyboards.records.lookups import find
from storyboards.rendering.tracks import upload_track


class IssueTracksView(View):
    serializer_class = TrackSerializer
    parser_classes = [MultiPartParser]
    body_limit = settings.SHOTLOCK_MAX_FILE_BYTES

    @lists(TrackSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """The issue's tracks, oldest first."""
        tracks = find(Issue, self.reach(Issue)).tracks.select_related("audio__take")
        return self.show_list(TrackSerializer, self.listed(tracks))

    @creates(TrackSerializer, NewTrackSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Add a WAV, MP3, M4A, FLAC or Ogg file as a track."""
        issue_id, body = self.reach(Issue), self.body(NewTrackSerializer)
        file = body.pop("file")
        name = body.pop("name", "") or PurePath(file.name).stem.strip() or "Track"
        track = upload_track(issue_id=issue_id, data=file, name=name, **body)
        return self.show(TrackSerializer, track, 201)


class TrackViewSet(RecordViewSet):
    model = Track
    serializer_class = TrackSerializer
