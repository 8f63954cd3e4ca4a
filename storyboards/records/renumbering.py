from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F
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
