"""A scene that has yet to be broken down plays as one shot. One that lost its shots doesn't."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef

from media_jobs.models import Event
from storyboards.labels import shot_label_stem, stem_of_shot
from storyboards.models import Scene, Shot


def emptied_in(issue_id: UUID) -> set[UUID]:
    has_shots = Exists(Shot.objects.live().filter(scene=OuterRef("pk")))
    bare = list(Scene.objects.live().filter(~has_shots, issue=issue_id).defer("extra"))
    for scene in bare:
        scene.live_shots = []
    return emptied_scenes(bare)


def emptied_scenes(scenes: Sequence[Scene]) -> set[UUID]:
    """Those of one issue's scenes whose shots have all been deleted or moved to others.

    The log tells of moves. For those from before it was kept, a script gives every scene a shot, and a shot
    that was made by hand keeps its scene's number.
    """
    bare = [scene for scene in scenes if not scene.live_shots]
    if not bare:
        return set()
    shots = Shot.objects.filter(issue=bare[0].issue_id).order_by("created_at")
    rows = list(shots.values_list("scene", "label", "created_at"))
    holders = {scene_id for scene_id, _, _ in rows}
    moves = Event.objects.filter(issue_key=bare[0].issue_id, action="shot.moved", before__has_key="scene")
    holders.update(map(UUID, moves.values_list("before__scene", flat=True).distinct()))
    newest = {stem_of_shot(label): created_at for _, label, created_at in rows}

    def numbered_a_shot(scene: Scene) -> bool:
        made = newest.get(shot_label_stem(scene.label))
        return made is not None and made >= scene.created_at

    return {scene.pk for scene in bare if scene.script or scene.pk in holders or numbered_a_shot(scene)}
