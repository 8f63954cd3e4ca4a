"""Owner strings, which tell scripts what a job is for. Landing never reads one.

The index in a string is the target's position when the job was queued.
"""

import re

from django.db.models import Q

from storyboards.models import Cover, Page, Panel, Record, Reference, Scene, Shot, Side

_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_SCENE = rf"pipeline:(?P<issue>{_UUID}):storyboards:scene[0-9]*"
_VIDEO_OWNER = re.compile(rf"{_SCENE}:sid(?P<target>{_UUID})")
_FRAME_OWNER = re.compile(rf"{_SCENE}:shot[0-9]*:sid[^:]*:tid(?P<target>{_UUID})")


def owner_of(target: Record, slot_field: str) -> str:
    match target, slot_field:
        case Scene() as scene, "video":
            return f"pipeline:{scene.issue_id}:storyboards:scene{scene.position}:sid{scene.pk}"
        case Shot() as shot, "start_frame":
            indexes = f"scene{shot.scene.position}:shot{shot.position}"
            return f"pipeline:{shot.issue_id}:storyboards:{indexes}:sid{shot.scene_id}:tid{shot.pk}"
        case Scene() | Shot() as item, _:
            return f"pipeline:{item.issue_id}:storyboards"
        case Page() as page, _:
            return f"pipeline:{page.issue_id}:comicPages:page{page.position}:{slot_field}"
        case Panel() as panel, _:
            return f"pipeline:{panel.issue_id}:comicPages"
        case Cover() as cover, _:
            side = "cover" if cover.side == Side.FRONT else "backCover"
            if cover.season_id:
                return f"pipeline:season:{cover.series_id}:{cover.season_id}:{side}:{slot_field}"
            return f"pipeline:{cover.issue_id}:comicPages:{side}:{slot_field}"
        case Reference() as reference, _:
            return f"pipeline:series:{reference.series_id}:reference:{reference.pk}"
    raise TypeError(f"A {target._meta.verbose_name} owns no jobs.")


def owned_by(owner: str) -> Q:
    """A filter for jobs. Where the string holds ids they decide, whatever its indexes say."""
    for pattern, role in ((_VIDEO_OWNER, Scene.role("video")), (_FRAME_OWNER, Shot.role("start_frame"))):
        if match := pattern.fullmatch(owner):
            return Q(issue_key=match["issue"], slot__target_key=match["target"], slot__role=role)
    return Q(owner=owner)
