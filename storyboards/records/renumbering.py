from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Now

from media_jobs.events.actors import Actor, attributed
from storyboards import labels
from storyboards.models import Issue, Scene, Scripted, Shot
from storyboards.records import history
from storyboards.records.lookups import for_update, lock


@attributed
@transaction.atomic
def renumber(*, issue_id: UUID, actor: Actor = None) -> int:
    """Label the scenes 1, 2, 3 and their shots 1A, 1B, in today's order. Returns how many labels changed."""
    lock(Issue, issue_id)
    scenes = list(for_update(Scene.objects.live().filter(issue=issue_id).only("label", "position")))
    shots = list(for_update(Shot.objects.live().filter(issue=issue_id).only("label", "position", "scene")))
    wanted = {scene.pk: str(scene.index + 1) for scene in scenes}
    supply = {pk: labels.shot_labels(label) for pk, label in wanted.items()}
    for shot in sorted(shots, key=lambda shot: shot.index):
        wanted[shot.pk] = next(supply[shot.scene_id])
    return _relabel(Scene, scenes, wanted) + _relabel(Shot, shots, wanted)


def free_labels(item: Scripted) -> None:
    """Give a scene or shot that has just been restored, and a scene's shots, labels that no other has.

    A renumbering, a draft or an edit may have given theirs away. The caller holds the issue's lock.
    """
    shots = Shot.objects.filter(issue=item.issue_id).only("label", "position", "scene", "deleted_at")
    if isinstance(item, Shot):
        former = label = item.scene.label
        returning = Q(pk=item.pk)
    else:
        former, label = item.label, _free_scene_label(item)
        _relabel(Scene, [item], {item.pk: label})
        returning = Q(scene=item.pk)

    own = list(shots.filter(returning, deleted_at=None))
    in_use = set(shots.live().exclude(returning).values_list("label", flat=True))
    wanted = {shot.pk: labels.follow_scene(shot.label, old=former, new=label) for shot in own}
    supply = labels.shot_labels(label, taken={*shots.values_list("label", flat=True), *wanted.values()})
    for shot in own:
        if wanted[shot.pk] in in_use:
            wanted[shot.pk] = next(supply)
        in_use.add(wanted[shot.pk])
    _relabel(Shot, own, wanted)


def _free_scene_label(scene: Scripted) -> str:
    others = Scene.objects.filter(issue=scene.issue_id).exclude(pk=scene.pk)
    if not others.live().filter(label=scene.label).exists():
        return scene.label
    following = others.filter(position=scene.index + 1).values_list("label", flat=True).first()
    return labels.new_scene_label(before=following, taken=set(others.values_list("label", flat=True)))


def _relabel(model: type[Scripted], items: Sequence[Scripted], wanted: dict[UUID, str]) -> int:
    changed = [item for item in items if item.label != wanted[item.pk]]
    history.note(
        model, (edit for item in changed for edit in history.edit_of(item, {"label": wanted[item.pk]}))
    )
    for item in changed:
        item.label = wanted[item.pk]
    model.objects.bulk_update(changed, ["label"], batch_size=500)
    # A form that is still open holds the old label, and must not write it back.
    model.objects.filter(pk__in=[item.pk for item in changed]).update(
        revision=F("revision") + 1, updated_at=Now()
    )
    return len(changed)
