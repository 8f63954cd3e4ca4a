"""What has changed since the round before. Of the earlier version, a guest gets only what differs."""

from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID

from storyboards.guests.showing import (
    PICTURES,
    TEXT_FIELDS,
    Json,
    describe_take,
    is_shown,
    showing_of,
    shows_videos,
)
from storyboards.models import GuestLink, Version
from storyboards.review.comparison import compare_version
from storyboards.review.differences import Change, Difference, Differences, Side
from storyboards.review.sound_changes import READING, TRACK
from storyboards.revisions.wording import Mark, Span

_LISTS = ("added", "removed", "moved", "changed", "renumbered")
_KINDS = ("scenes", "pages", "panels", "covers")
#: A track's name is often its file's, so a guest is told no more than this.
_OTHER_TRACKS = Change(
    TRACK, "Sound", None, None, spans=[Span(Mark.SAME, "The music, voice-over or effects have changed.")]
)


@dataclass
class Changes:
    """A comparison in the shape that the API gives members, and the pictures that it names."""

    comparison: Json | None = None
    pictures: set[UUID] = field(default_factory=set)


def changes_for(link: GuestLink) -> Changes:
    if not link.since or link.since.deleted_at:
        return Changes()
    return _changes(link.since, link.version, shows_videos(link))


def shows_picture(link: GuestLink, take_id: UUID) -> bool:
    return take_id in showing_of(link).places or take_id in changes_for(link).pictures


@lru_cache(maxsize=8)
def _changes(since: Version, version: Version, videos: bool) -> Changes:
    compared, pictures = compare_version(since, version), set[UUID]()
    fields = {*TEXT_FIELDS, *PICTURES, READING} - (set() if videos else {"video"})

    def side(of: Side | None) -> Json | None:
        if of is None:
            return None
        take = of.picture if of.picture and is_shown(of.picture, videos=videos) else None
        pictures.update([take.id] if take else [])
        picture = describe_take(take) if take else None
        return {"label": of.label, "place": of.place, "text": of.text, "picture": picture}

    def difference(of: Difference) -> Json:
        changes = [_change(each) for each in of.changes if each.field in fields]
        pictures.update(each[name] for each in changes for name in ("before", "after") if each.get(name))
        return {
            "id": of.id,
            "title": of.title,
            "before": side(of.before),
            "after": side(of.after),
            "changes": changes,
            "with_holder": of.with_holder,
        }

    def lists(of: Differences) -> Json:
        found = {name: [difference(each) for each in getattr(of, name)] for name in _LISTS}
        return found | {"changed": [each for each in found["changed"] if each["changes"]]}

    of_issue = [each for each in compared.issue if each.field != TRACK]
    of_issue += [_OTHER_TRACKS] if of_issue != compared.issue else []
    comparison = {
        **lists(compared),
        **{kind: lists(getattr(compared, kind)) for kind in _KINDS},
        "issue": [_change(each) for each in of_issue],
        "version": {"name": since.name, "created_at": since.created_at},
        "to": {"name": version.name, "created_at": version.created_at},
    }
    return Changes(comparison, pictures)


def _change(change: Change) -> Json:
    told: Json = {"field": change.field, "name": change.name, "is_take": change.is_take}
    if change.is_take:
        return told | {"before": change.before, "after": change.after}
    return told | {"spans": [{"mark": span.mark, "text": span.text} for span in change.spans]}
