"""Reads an issue as it stands at one moment, while people go on editing."""

from collections.abc import Collection, Sequence
from uuid import UUID

from msgspec.structs import replace

from media_jobs.common.database import one_moment
from media_jobs.models import Take
from storyboards.models import Cover, Issue, Item, Page, Record, Scene, Scripted, Season, Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.speech import has_words
from storyboards.records.emptied import emptied_scenes
from storyboards.rendering import reading
from storyboards.rendering.surfaces import surfaces_of
from storyboards.rendering.verdicts import parts_of, seen
from storyboards.review.frozen import Content, Frozen, FrozenTake, FrozenTrack


@one_moment()
def freeze(issue_id: UUID, *, storyboard: bool = True, comic: bool = True) -> Content:
    issue = reading.find_issue(issue_id)
    content, bible = without_records(issue), Bible(issue.series)
    if storyboard:
        scenes = reading.in_issue(issue, reading.targets(Scene, jobs=False).filter(deleted_at=None))
        content = replace(content, scenes=_freeze_scenes(scenes, bible), tracks=_freeze_tracks(issue))
    if comic:
        volume = issue.season.number if issue.season and not issue.season.deleted_at else None
        pages, covers = freeze_pages(issue, bible), freeze_covers(issue, bible)
        content = replace(content, volume=volume, pages=pages, covers=covers)
    return content


def without_records(issue: Issue) -> Content:
    return Content(
        issue=issue.pk,
        title=issue.title,
        number=issue.number,
        series=issue.series.name,
        author=issue.series.author,
        logline=issue.series.logline,
        frame_rate=issue.frame_rate,
        aspect_ratio=issue.series.aspect_ratio,
    )


def _freeze_scenes(scenes: Sequence[Scene], bible: Bible) -> tuple[Frozen, ...]:
    emptied = emptied_scenes(scenes)

    def is_left_out(scene: Frozen) -> bool:
        # A still, or a video that was made for it as it is, gives an emptied scene something to show.
        video = scene.takes.get("video")
        return scene.id in emptied and "still" not in scene.takes and (not video or video.stale)

    return tuple(replace(scene, is_left_out=is_left_out(scene)) for scene in _freeze_all(scenes, bible))


def _freeze_tracks(issue: Issue) -> tuple[FrozenTrack, ...]:
    return tuple(
        FrozenTrack(track.pk, track.name, _take(take, ()), track.shot_id, track.offset_frames, track.gain)
        for track in issue.tracks.filter(deleted_at=None).select_related("audio__take")
        if (take := track.audio.take)
    )


def freeze_pages(issue: Issue, bible: Bible) -> tuple[Frozen, ...]:
    return _freeze_all(
        reading.in_issue(issue, reading.targets(Page, jobs=False).filter(deleted_at=None)), bible
    )


def freeze_covers(book: Issue | Season, bible: Bible) -> tuple[Frozen, ...]:
    covers = book.covers.filter(deleted_at=None).select_related("final__take", "proof__take")
    return _freeze_all(list(covers), bible)


def _freeze_all(records: Sequence[Record], bible: Bible) -> tuple[Frozen, ...]:
    stale = reading.stale_slots(reading.with_parts(records), bible)
    return tuple(freeze_record(record, stale) for record in records)


def freeze_record(record: Record, stale: Collection[UUID]) -> Frozen:
    takes = ((surface.field, surface.slot(record).take) for surface in surfaces_of(type(record)))
    return Frozen(
        id=record.pk,
        kind=str(record._meta.model_name),
        label=_label(record),
        seen=seen(record),
        takes={field: _take(take, stale) for field, take in takes if take and _plays(take, record)},
        parts=tuple(freeze_record(part, stale) for part in parts_of(record)),
        is_scripted=isinstance(record, Scene) and bool(record.script or record.listed),
        borrows_description=isinstance(record, Shot) and not record.description.strip(),
        notes=record.notes if isinstance(record, Shot) else "",
    )


def _plays(take: Take, record: Record) -> bool:
    """A shot that has lost its dialogue plays no generated reading. An uploaded one stays."""
    return not (isinstance(record, Shot) and take.is_audio and take.backend) or has_words(record.dialogue)


def _label(record: Record) -> str:
    if isinstance(record, Scripted):
        return record.label
    if isinstance(record, Cover):
        return record.side
    assert isinstance(record, Item)
    return str(record.index + 1)


def _take(take: Take, stale: Collection[UUID]) -> FrozenTake:
    return FrozenTake(
        id=take.pk,
        content_type=take.content_type,
        width=take.width,
        height=take.height,
        stale=take.slot_id in stale,
        is_animatic=take.backend == "animatic",
        seconds=take.seconds,
        lines=tuple((line["start"], line["end"]) for line in take.lines),
    )
