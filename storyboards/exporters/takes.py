"""Finds the files of frozen takes, and where each stands in review."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from media_jobs.models import Take
from storyboards.exporters.snapshot import Media
from storyboards.models import Review, Verdict, Version
from storyboards.rendering import verdicts
from storyboards.rendering.surfaces import SURFACES
from storyboards.review.frozen import Frozen
from storyboards.review.sounds import Sound

#: By the take's id.
Files = dict[UUID, Media]


def files_of(
    records: Iterable[Frozen], *, review_states: bool = False, version: Version | None = None
) -> Files:
    """Of these records and their parts. Review states are today's, of the take and text that were frozen."""
    shown = {
        take.id: (each, field, take)
        for record in records
        for each in (record, *record.parts)
        for field, take in each.takes.items()
    }
    rows = Take.objects.filter(pk__in=shown).values_list("pk", "file", "slot", "landed_in")
    reviews = verdicts.reviews_in([pk for row in rows for pk in row[2:] if pk]) if review_states else {}
    files = {}
    for take_id, name, slot_id, landed_in in rows:
        record, field, take = shown[take_id]
        state = ""
        if review_states:
            text = verdicts.covered(SURFACES[f"{record.kind}.{field}"], record.seen)
            before_a_merge = reviews.get(landed_in, []) if version and landed_in else []
            bearing = _bearing_on(take_id, [*reviews.get(slot_id, []), *before_a_merge], version)
            state = verdicts.standing(bearing, take_id, text).state
        files[take_id] = Media(take_id, name, take.content_type, take.stale, state)
    return files


def audio_of(sounds: Iterable[Sound]) -> Files:
    takes = Take.objects.filter(pk__in={sound.take.id for sound in sounds})
    return {row[0]: Media(*row) for row in takes.values_list("pk", "file", "content_type")}


def _bearing_on(take_id: UUID, reviews: Sequence[Review], version: Version | None) -> list[Review]:
    """That another take was approved after the version was made says nothing of this one."""
    return [
        review
        for review in reviews
        if not version
        or review.created_at < version.created_at
        or review.take_id == take_id
        or review.verdict == Verdict.WITHDRAWN
    ]
