"""What scenes and shots ask for."""

from media_jobs.backends.orders import (
    Cut,
    Reel,
    Staging,
)
from storyboards.models import DEFAULT_SECONDS, Scene, Scripted, Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, NothingToRender, action, compose, distinct_names, sentences


def shot_frame(shot: Shot, bible: Bible) -> Brief:
    staging = _shot_staging(shot, bible)
    if not staging.description:
        raise NothingToRender(
            "Neither the shot nor its scene has a description.", code="PIPELINE_SHOT_EMPTY_DESCRIPTION"
        )
    source = shot.continues
    start_from = source.start_frame_id if source and not source.deleted_at else None
    return compose(bible, [action(staging)], [staging], staging, start_from=start_from)


def scene_still(scene: Scene, bible: Bible) -> Brief:
    staging = _scene_staging(scene, bible)
    return compose(bible, [staging.description], [staging], staging)


def scene_video(scene: Scene, bible: Bible) -> Brief:
    staging = _scene_staging(scene, bible)
    cuts = tuple(
        Cut(staging=_shot_staging(shot, bible), frames=shot.duration_frames, slot=shot.start_frame_id)
        for shot in scene.live_shots
    )
    rate = scene.issue.rate
    reel = Reel(
        cuts=cuts or (Cut(staging=staging, frames=scene.issue.frames(DEFAULT_SECONDS)),),
        frame_rate=(rate.numerator, rate.denominator),
    )
    return compose(bible, [staging.description], [staging, *(cut.staging for cut in cuts)], reel)


def _shot_staging(shot: Shot, bible: Bible) -> Staging:
    own = shot.description.strip()
    description = own or shot.scene.description.strip()
    return Staging(
        slugline=shot.scene.slugline.strip(),
        description=description,
        size=shot.size,
        direction=shot.direction,
        characters=_cast(shot if own or shot.characters else shot.scene, description, bible),
    )


def _scene_staging(scene: Scene, bible: Bible) -> Staging:
    description = scene.description.strip() or sentences(*(shot.description for shot in scene.live_shots))
    if not description:
        raise NothingToRender("The scene has no description.", code="PIPELINE_SCENE_EMPTY_DESCRIPTION")
    return Staging(
        slugline=scene.slugline.strip(), description=description, characters=_cast(scene, description, bible)
    )


def _cast(item: Scripted, description: str, bible: Bible) -> tuple[str, ...]:
    """Those listed, and then those mentioned.

    A script has already said who is seen, so there a mention adds only someone with a description.
    Otherwise each bare name that a later import adds would make takes stale.
    """
    mentioned = [entry for entry in bible.mentioned(description) if entry.description or not item.script]
    return distinct_names(item.characters, mentioned, bible)
