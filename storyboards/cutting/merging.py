"""Making one shot of two, and undoing that. The second is deleted, and notes all that the undo needs."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Q

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.events.actors import Actor, attributed
from storyboards.cutting.belongings import Belongings, give_back, hand_over, lock_slots_of
from storyboards.cutting.pins import pin_to_second_half, pin_to_whole
from storyboards.cutting.readings import Recorded, Recut, joined, recording
from storyboards.cutting.splitting import check_settled
from storyboards.models import Scene, Shot, TimedBy
from storyboards.records import history
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import EditConflict, check_revision, edit
from storyboards.records.lookups import find, lock_ids
from storyboards.records.ordering import lock_issue_of, move
from storyboards.revisions.passages import passages_of, run_together, script_with

#: If one of these has changed since a merge, nothing says which of the two shots the change belongs to.
_JOINED = ("description", "dialogue", "duration_frames")


class Merger(msgspec.Struct):
    """What a merge did, as the shot that was taken in stores it."""

    #: The first shot's fields that changed, as JSON.
    before: dict[str, Any]
    after: dict[str, Any]
    #: The keys of the passages that each of the two held.
    first_passages: list[str]
    passages: list[str]
    #: The shots that started from its frame.
    followers: list[UUID]
    belongings: Belongings
    #: Where the first shot's length had come from.
    timed_by: str = TimedBy.PERSON.value
    #: The tracks that were pinned to it.
    tracks: list[UUID] = []


@attributed
def merge_shot(
    *, shot_id: UUID, next_id: UUID | None = None, revision: int | None = None, actor: Actor = None
) -> Shot:
    """Take in the next shot of the scene, with its text, time, takes and comments. Its jobs are canceled.

    Given the `next_id` that the user saw, it refuses to take in any other, so a request can be repeated.
    """
    shot = find(Shot, shot_id)
    following = _following(shot)
    with recording(joined(shot, following) if following else Recut()) as reading, transaction.atomic():
        return _merge(lock_issue_of(Shot, shot_id), next_id, revision, reading)


def _following(shot: Shot) -> Shot | None:
    return Shot.objects.live().filter(scene=shot.scene_id, position=shot.index + 1).first()


def _merge(shot: Shot, next_id: UUID | None, revision: int | None, reading: Recorded) -> Shot:
    following = _following(shot)
    if next_id and str(next_id) != str(following and following.pk):
        raise EditConflict("The shot after this one has changed since you opened it.", revision=shot.revision)
    if following is None:
        raise Invalid(f"Shot {shot.label} is the last of its scene.", code="PIPELINE_NO_NEXT_SHOT")
    lock_ids(Shot.objects.filter(Q(scene=shot.scene_id) | Q(continues=following.pk), issue=shot.issue_id))
    first, second = find(Shot, shot.pk), find(Shot, following.pk)  # Again, now that neither can be edited.
    check_revision(first, revision, fields=list(_JOINED))
    for each in (first, second):
        check_settled(each)

    changes = {name: value for name, value in _joined(first, second).items() if value != getattr(first, name)}
    tracks = pin_to_whole(first, second)
    lock_slots_of(first, second)
    reading.check(joined(first, second))
    merged = edit(Shot, first.pk, changes)
    followers = Shot.objects.live().filter(continues=second.pk).values_list("pk", flat=True)
    own, taken = passages_of(first.script), passages_of(second.script)
    merger = Merger(
        before=_as_json(first, changes),
        after=_as_json(merged, changes),
        first_passages=list(own),
        passages=list(taken),
        followers=_start_from(first, list(followers)),
        tracks=tracks,
        belongings=hand_over(second, first),
        timed_by=first.timed_by,
    )
    merger.belongings["speech"].made = reading.give_to(first)
    history.note(Shot, [history.Change(first.pk, "merged", {}, {"shot": second.pk})])
    delete(Shot, second.pk)
    timed_by = max(first.timed_by, second.timed_by, key=TimedBy.values.index)
    Shot.objects.filter(pk=first.pk).update(
        script=script_with(own | taken), timed_by=timed_by, revision=_revision_after(first, second)
    )
    Shot.objects.filter(pk=second.pk).update(
        script={}, merged_into=first.pk, merger=msgspec.to_builtins(merger)
    )
    return find(Shot, first.pk)


@attributed
@transaction.atomic
def restore_shot(*, shot_id: UUID, actor: Actor = None) -> Shot:
    """`restore`, which for a shot that was merged undoes the merge."""
    second = lock_issue_of(Shot, shot_id, deleted_too=True)
    if not second.merged_into:
        return restore(Shot, shot_id)
    merger = msgspec.convert(second.merger, Merger)
    scenes = [find(Shot, second.merged_into).scene_id, second.scene_id]
    lock_ids(Shot.objects.filter(Q(scene__in=scenes) | Q(pk__in=merger.followers), issue=second.issue_id))
    first = find(Shot, second.merged_into)
    now = _as_json(first, merger.after)
    if edited := [name for name in _JOINED if now.get(name) != merger.after.get(name)]:
        raise Conflict(
            f"Shot {first.label} has changed since it took in shot {second.label}. Split it instead.",
            code="PIPELINE_MERGE_OVERTAKEN",
            fields=edited,
        )
    check_settled(first)
    pin_to_second_half(first, second, frame=merger.before["duration_frames"], only=merger.tracks)
    lock_slots_of(first, second)

    edit(
        Shot,
        first.pk,
        {name: value for name, value in merger.before.items() if now[name] == merger.after[name]},
    )
    own, taken = _parted(passages_of(first.script), merger)
    Shot.objects.filter(pk=first.pk).update(script=script_with(own), timed_by=merger.timed_by)
    # Its own scene may have gone since, with the first shot moved out of it.
    home = second.scene_id if Scene.objects.live().filter(pk=second.scene_id).exists() else first.scene_id
    Shot.objects.filter(pk=second.pk).update(
        script=script_with(taken),
        merged_into=None,
        merger={},
        scene=home,
        revision=_revision_after(first, second),
    )
    restore(Shot, second.pk)
    move(Shot, second.pk, after=first.pk)
    give_back(merger.belongings, first, second)
    followers = Shot.objects.live().filter(pk__in=merger.followers, continues=first.pk)
    _start_from(second, list(followers.values_list("pk", flat=True)))
    history.note(Shot, [history.Change(first.pk, "unmerged", {}, {"shot": second.pk})])
    return find(Shot, second.pk)


def _joined(first: Shot, second: Shot) -> dict[str, Any]:
    """The first shot's choices stand where it has any, and the second's ending."""
    values: dict[str, Any] = {}
    for name in set(Shot.editable) - {"label", "continues", "fade_in_frames"}:
        one, other = getattr(first, name), getattr(second, name)
        values[name] = list(dict.fromkeys(one + other)) if name in ("characters", "props") else one or other
    return values | {
        "description": run_together([first.description, second.description]),
        "sound": run_together([first.sound, second.sound]),
        "notes": run_together([first.notes, second.notes], "\n"),
        "cutaway": first.cutaway and second.cutaway,
        "dialogue": first.dialogue + second.dialogue,
        "duration_frames": first.duration_frames + second.duration_frames,
        "transition": second.transition,
        "transition_frames": second.transition_frames,
    }


def _revision_after(*shots: Shot) -> int:
    """For the one that gets the other's takes. A verdict names only a take and a revision, so a revision of
    the shot that had the take must never pass for this one's.
    """
    return max(shot.revision for shot in shots) + 1


def _as_json(shot: Shot, names: Collection[str]) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.to_builtins({name: getattr(shot, name) for name in names})
    return values


def _start_from(source: Shot, followers: Collection[UUID]) -> list[UUID]:
    """Returns those that now do. One that has been moved ahead of the source can't."""
    changed = []
    for pk in followers:
        with suppress(Invalid):
            changed.append(edit(Shot, pk, {"continues": source.pk}).pk)
    return changed


def _parted(passages: dict[str, Any], merger: Merger) -> tuple[dict[str, Any], dict[str, Any]]:
    """A draft may have renewed them since. One that neither shot knew goes to each that held any."""
    known = {*merger.first_passages, *merger.passages}

    def share(keys: list[str]) -> dict[str, Any]:
        return {key: each for key, each in passages.items() if key in keys or (keys and key not in known)}

    return share(merger.first_passages), share(merger.passages)
