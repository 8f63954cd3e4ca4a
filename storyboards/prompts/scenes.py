"""What scenes and shots ask for."""

from uuid import UUID

from media_jobs.backends.orders import (
    Cut,
    Reel,
    Staging,
)
from storyboards.models import DEFAULT_SECONDS, Scene, Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, NothingToRender, action, compose, sentences
from storyboards.prompts.cast import cast_of, listed_names


def shot_frame(shot: Shot, bible: Bible) -> Brief:
    staging = _described(_shot_staging(shot, bible))
    source = shot.continues
    start_from = source.start_frame_id if source and not source.deleted_at else None
    cast = cast_of(shot, bible)
    return compose(
        bible,
        [action(staging)],
        [staging],
        staging,
        start_from=start_from,
        cast=cast,
        scene_id=shot.scene_id,
        prop_ids=_props(shot),
    )


def shot_video(shot: Shot, bible: Bible) -> Brief:
    cut, rate = _cut(shot, bible), shot.issue.rate
    reel = Reel(cuts=(cut,), frame_rate=(rate.numerator, rate.denominator))
    subject = [action(_described(cut.staging)), shot.movement and f"Camera: {shot.get_movement_display()}"]
    return compose(
        bible,
        subject,
        [cut.staging],
        reel,
        form=subject[1:],
        cast=cast_of(shot, bible),
        scene_id=shot.scene_id,
        prop_ids=_props(shot),
    )


def scene_still(scene: Scene, bible: Bible) -> Brief:
    staging = _scene_staging(scene, bible)
    return compose(
        bible,
        [staging.description],
        [staging],
        staging,
        cast=cast_of(scene, bible),
        scene_id=scene.pk,
        prop_ids=scene.props,
    )


def scene_video(scene: Scene, bible: Bible) -> Brief:
    staging = _scene_staging(scene, bible)
    cuts = tuple(_cut(shot, bible) for shot in scene.live_shots)
    rate = scene.issue.rate
    reel = Reel(
        cuts=cuts or (Cut(staging=staging, frames=scene.issue.frames(DEFAULT_SECONDS)),),
        frame_rate=(rate.numerator, rate.denominator),
    )
    cast = cast_of(scene, bible, with_shots=True)
    props = [key for record in (scene, *scene.live_shots) for key in record.props]
    return compose(
        bible, [staging.description], [staging], reel, cast=cast, scene_id=scene.pk, prop_ids=props
    )


def _props(shot: Shot) -> list[UUID]:
    """A blank shot borrows its scene's, as it does the description."""
    return shot.props or ([] if shot.description.strip() else shot.scene.props)


def _cut(shot: Shot, bible: Bible) -> Cut:
    staging = _shot_staging(shot, bible)
    return Cut(staging=staging, frames=shot.duration_frames, slot=shot.start_frame_id, movement=shot.movement)


def _described(staging: Staging) -> Staging:
    if not staging.description:
        raise NothingToRender(
            "Neither the shot nor its scene has a description.", code="PIPELINE_SHOT_EMPTY_DESCRIPTION"
        )
    return staging


def _shot_staging(shot: Shot, bible: Bible) -> Staging:
    return Staging(
        slugline="" if shot.cutaway else shot.scene.slugline.strip(),
        description=shot.description.strip() or shot.scene.description.strip(),
        size=shot.size,
        direction=shot.direction,
        pose=shot.pose.strip(),
        lens=shot.lens.strip(),
        angle=shot.angle,
        characters=listed_names(shot, bible),
    )


def _scene_staging(scene: Scene, bible: Bible) -> Staging:
    description = scene.description.strip() or sentences(*(shot.description for shot in scene.live_shots))
    if not description:
        raise NothingToRender("The scene has no description.", code="PIPELINE_SCENE_EMPTY_DESCRIPTION")
    return Staging(
        slugline=scene.slugline.strip(), description=description, characters=listed_names(scene, bible)
    )
