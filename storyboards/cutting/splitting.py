"""Making two shots of one: by splitting it, or by duplicating it. The new one gets a copy of the frame."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.events.actors import Actor, attributed
from media_jobs.execution.transfers import Copy, copying
from media_jobs.scheduling.slots import lock_slot
from storyboards.cutting.pins import pin_to_second_half
from storyboards.cutting.readings import cut_at, recording
from storyboards.models import Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.speech import has_words
from storyboards.records import history
from storyboards.records.creation import add_shot_after
from storyboards.records.editing import check_revision, edit
from storyboards.records.lookups import find
from storyboards.records.ordering import lock_issue_of, lock_lists
from storyboards.records.validation import invalid_fields
from storyboards.rendering.reading import find_target
from storyboards.rendering.surfaces import SHOT_SPEECH
from storyboards.revisions.passages import passages_of, script_with

#: What a speech takes beyond its characters, for the pause around it.
_PAUSE = 10


@attributed
def split_shot(
    *,
    shot_id: UUID,
    line: int | None = None,
    frame: int | None = None,
    revision: int | None = None,
    actor: Actor = None,
) -> Shot:
    """Return the second half, which starts at that `line` of the dialogue or that `frame`, both from 0.

    The halves last as long as the whole did. The first keeps the id, takes, comments and jobs.
    """
    if (line is None) == (frame is None):
        raise Invalid("Give either a line or a frame to split at.")
    shot = find(Shot, shot_id)
    cut = cut_at(shot, *_place(shot, line, frame, revision))
    with _copying(shot_id) as (picture, reading), recording(cut) as halves, transaction.atomic():
        shot = _lock(shot_id)
        line, frame = _place(shot, line, frame, revision)
        script = script_with(passages_of(shot.script))
        second = {"dialogue": shot.dialogue[line:], "duration_frames": shot.duration_frames - frame}
        new = _add_copy(shot, picture, **second, fade_in_frames=None, script=script, split_from=shot.pk)
        if reading and reading.original.backend and not has_words(shot.dialogue[:line]):
            reading.add_to(new.speech)
        pin_to_second_half(shot, new, frame=frame)
        lock_slot(shot.speech_id)
        halves.check(cut_at(shot, line, frame))
        first = {"dialogue": shot.dialogue[:line], "duration_frames": frame}
        edit(Shot, shot.pk, {**first, "transition": "", "transition_frames": None})
        Shot.objects.filter(pk=shot.pk).update(script=script, timed_by=shot.timed_by)
        halves.give_to(shot, new)
        history.note(
            Shot, [history.Change(shot.pk, "split", {}, {"shot": new.pk, "line": line, "frame": frame})]
        )
    return find(Shot, new.pk, deleted_too=True)


@attributed
def duplicate_shot(*, shot_id: UUID, actor: Actor = None) -> Shot:
    """The copy follows the shot. It is made by hand, so a later draft changes only the original."""
    with _copying(shot_id) as (picture, reading), transaction.atomic():
        new = _add_copy(_lock(shot_id), picture)
        if reading:
            reading.add_to(new.speech)
    return find(Shot, new.pk, deleted_too=True)


def check_settled(shot: Shot) -> None:
    """A conflict holds the script's text for the shot as it is now, so taking it would undo the cut."""
    if shot.conflicts:
        raise Conflict(
            f"Shot {shot.label} has an open conflict. Settle that first.",
            code="PIPELINE_CONFLICT_OPEN",
            id=str(shot.pk),
        )


@contextmanager
def _copying(shot_id: UUID) -> Iterator[tuple[Copy | None, Copy | None]]:
    """Its frame and its reading. A copy that is added to no slot is removed again."""
    shot = find(Shot, shot_id)
    with copying(shot.start_frame_id) as picture, copying(shot.speech_id) as reading:
        yield picture, reading


def _lock(shot_id: UUID) -> Shot:
    lock_lists(Shot, lock_issue_of(Shot, shot_id).scene_id)
    return find(Shot, shot_id)  # Again, now that it can't be edited.


def _add_copy(shot: Shot, picture: Copy | None, **differences: Any) -> Shot:
    names = (*Shot.editable, "character_ids", "cast_guessed", "timed_by")
    fields = (field for field in Shot._meta.fields if field.name in names and field.name != "label")
    new = add_shot_after(
        shot, {field.attname: getattr(shot, field.attname) for field in fields} | differences
    )
    if picture:
        picture.add_to(new.start_frame)
    return new


def _place(shot: Shot, line: int | None, frame: int | None, revision: int | None) -> tuple[int, int]:
    """The line and the frame at which the second half starts, given either."""
    check_revision(shot, revision, fields=["dialogue", "duration_frames"])
    check_settled(shot)
    return _at_frame(shot, frame) if frame is not None else _at_line(shot, line or 0)


def _starts(shot: Shot) -> list[float]:
    """When each speech starts and the last one ends, as shares of the shot.

    Its reading says, if that is current and fits. Otherwise they go by their lengths, within a chosen reading
    that is shorter than the shot, or else within the shot.
    """
    read = find_target(Shot, shot.pk)
    take, seconds = read.speech.take, float(shot.duration_frames / read.issue.rate)
    is_current = take and take.fingerprint == SHOT_SPEECH.fingerprint(read, Bible(read.issue.series))
    if take and is_current and take.lines and (end := take.lines[-1]["end"]) <= seconds:
        return [*(each["start"] / seconds for each in take.lines), end / seconds]
    ends = list(accumulate(_PAUSE + len(speech["line"]) for speech in shot.dialogue))
    heard = min(take.seconds / seconds, 1) if take and take.seconds and read.speech.chosen else 1
    return [0, *(heard * end / ends[-1] for end in ends)]


def _at_line(shot: Shot, line: int) -> tuple[int, int]:
    count, frames = len(shot.dialogue), shot.duration_frames
    if not 0 <= line < count:
        told = (
            f"Give an index from 0 to {count - 1}." if count else "This shot has none. Split it at a frame."
        )
        raise invalid_fields({"line": [told]})
    _check_divisible(shot, "line")
    # Before the first line, the action gets as long as one more speech would.
    starts = _starts(shot)
    share = starts[line] or (starts[-1] if shot.speech.chosen else 1) / (count + 1)
    return line, min(max(round(frames * share), 1), frames - 1)


def _at_frame(shot: Shot, frame: int) -> tuple[int, int]:
    """A speech goes to the half that has most of it."""
    _check_divisible(shot, "frame")
    if not 0 < frame < shot.duration_frames:
        raise invalid_fields({"frame": [f"Give a frame from 1 to {shot.duration_frames - 1}."]})
    starts, share = _starts(shot), frame / shot.duration_frames
    return min(range(len(starts)), key=lambda line: (abs(starts[line] - share), -line)), frame


def _check_divisible(shot: Shot, field: str) -> None:
    if shot.duration_frames < 2:
        raise invalid_fields({field: ["A shot of one frame can't be split."]})
