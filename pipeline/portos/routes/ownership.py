"""Finds jobs by the owner string that a PortOS script would build."""

from uuid import UUID

from django.db.models import Q, QuerySet

from pipeline.portos.owners import Owner, parse_owner
from pipeline.portos.routes.lookup import as_uuid, named
from storyboards.models import Cover, Issue, Page, Scene, Season, Shot


def owned_by(text: str) -> Q:
    """Ids decide, old or new. Where there is none, an index means the place that a job was queued for."""
    owner = parse_owner(text)
    if owner is None:
        return Q(owner=text)
    wanted = Q(owner=text)
    if owner.season:
        wanted |= _of_cover(owner, Q(season__in=named(Season.objects.all(), owner.season)))
    for issue_id, alias in named(Issue.objects.all(), owner.issue).values_list("pk", "alias"):
        wanted |= Q(issue_key=issue_id) & _in_issue(owner, text.split(":")[2], issue_id, alias)
    return wanted


def _in_issue(owner: Owner, stage: str, issue_id: UUID, alias: str) -> Q:
    def queued_as(place: str) -> Q:
        """Whichever of the issue's ids the job's owner has, and whatever ids follow the indexes."""
        heads = [f"pipeline:{name}:{stage}{place}" for name in (issue_id, alias) if name]
        return Q(*(Q(owner=head) | Q(owner__startswith=f"{head}:sid") for head in heads), _connector=Q.OR)

    scenes = named(Scene.objects.filter(issue=issue_id), owner.scene_id)
    scene = f":scene{owner.scene_index}"
    match owner.kind:
        case "video" if owner.scene_id:
            return Q(slot__target_key__in=scenes.values("pk"), slot__role=Scene.role("video"))
        case "video":
            return queued_as(scene)
        case "frame" if owner.scene_id or owner.shot_id:
            return _of_shot(owner, issue_id)
        case "frame":
            return queued_as(f"{scene}:shot{owner.shot_index}")
        case "page":
            page = f":page{owner.page_index}"
            return (queued_as(page) & Q(slot__role=Page.role(owner.variant))) | queued_as(
                f"{page}:{owner.variant}"
            )
        case "cover":
            return _of_cover(owner, Q(issue=issue_id))
    return queued_as("")


def _of_shot(owner: Owner, issue_id: UUID) -> Q:
    shots: QuerySet[Shot] = Shot.objects.filter(issue=issue_id)
    wanted = Q(slot__role=Shot.role("start_frame"))
    # A UUID is enough, but old ids repeat from scene to scene.
    if not (as_uuid(owner.shot_id) and shots.filter(pk=owner.shot_id).exists()):
        if owner.scene_id:
            shots = shots.filter(scene__in=named(Scene.objects.filter(issue=issue_id), owner.scene_id))
        else:
            wanted &= Q(owner__contains=f":scene{owner.scene_index}:")
    if owner.shot_id:
        shots = named(shots, owner.shot_id)
    else:
        wanted &= Q(owner__regex=f":shot{owner.shot_index}(:|$)")
    return wanted & Q(slot__target_key__in=shots.values("pk"))


def _of_cover(owner: Owner, book: Q) -> Q:
    covers = Cover.objects.filter(book, side=owner.side)
    return Q(slot__target_key__in=covers.values("pk"), slot__role=Cover.role(owner.variant))
