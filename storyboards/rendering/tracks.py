"""Adding a track to an issue. After that it is edited, deleted and restored like any record."""

from typing import IO, Any
from uuid import UUID

from media_jobs.backends.orders import Medium
from media_jobs.events.actors import Actor, attributed
from media_jobs.execution.takes import uploading
from storyboards.models import Issue, Track
from storyboards.records.lookups import find, lock, save_new
from storyboards.records.validation import assign, check_room_for_track


@attributed
def upload_track(
    *, issue_id: UUID, data: bytes | IO[bytes], name: str, actor: Actor = None, **fields: Any
) -> Track:
    """Add a WAV, MP3, M4A, FLAC or Ogg file. It starts at the top, or with its `shot`."""
    fields["name"] = name
    _new_track(find(Issue, issue_id), fields)  # Refuse what can be refused before an hour of sound is read.
    with uploading(data, Medium.AUDIO) as add_to:
        track = _new_track(lock(Issue, issue_id), fields)
        save_new([track], series_id=track.issue.series_id, issue_id=track.issue_id)
        add_to(track.audio_id, "")
    return find(Track, track.pk, deleted_too=True)


def _new_track(issue: Issue, fields: dict[str, Any]) -> Track:
    check_room_for_track(issue.pk)
    track = Track(issue=issue)
    assign(track, fields)
    return track
