"""Scenes, shots, pages, panels and covers, from rows that `rendering.reading` has given their slots.

An imported job id whose job and file were both gone is still in `extra`, and shows until the next render.
"""

from collections.abc import Mapping
from fractions import Fraction

from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.slots import file_name, job_id, render_shape
from storyboards.models import Cover, Page, Panel, Scene, Shot, ShotSize, Side

COVER_KEYS = {Side.FRONT: "cover", Side.BACK: "backCover"}
MAX_SECONDS = 30


def scene_shape(scene: Scene, rate: Fraction) -> Document:
    still = scene.still.job
    return {
        **scene.extra,
        "id": str(scene.pk),
        "slugline": scene.slugline,
        "description": scene.description,
        "characters": scene.characters,
        "shots": [shot_shape(shot, rate) for shot in scene.live_shots],
        "imageJobId": job_id(scene.still) or scene.extra.get("imageJobId"),
        "prompt": (still and still.prompt) or scene.extra.get("prompt"),
        "sceneVideoJobId": job_id(scene.video) or scene.extra.get("sceneVideoJobId"),
    }


def shot_shape(shot: Shot, rate: Fraction) -> Document:
    """A length or a size that PortOS can't hold is shown as the nearest that it can, or as null."""
    source = shot.continues
    return {
        **shot.extra,
        "id": str(shot.pk),
        "description": shot.description,
        "durationSeconds": min(max(round(shot.duration_frames / rate), 1), MAX_SECONDS),
        "continuityFromShotId": str(source.pk) if source and not source.deleted_at else None,
        "shotType": shot.size if shot.size and shot.size != ShotSize.INSERT else None,
        "screenDirection": shot.direction or None,
        "startFrameJobId": job_id(shot.start_frame) or shot.extra.get("startFrameJobId"),
        "startFrameFilename": file_name(shot.start_frame.take),
    }


def page_shape(page: Page) -> Document:
    return {
        **page.extra,
        "id": str(page.pk),
        "panels": [panel_shape(panel) for panel in page.live_panels],
        "rawText": page.raw_text,
        "sceneNumber": page.scene_number,
        "sceneHeading": page.scene_heading or None,
        **_renders(page),
    }


def panel_shape(panel: Panel) -> Document:
    return {
        **panel.extra,
        "id": str(panel.pk),
        "description": panel.description,
        "caption": panel.caption,
        "dialogue": [speech_shape(speech) for speech in panel.dialogue],
        "sfx": panel.sfx,
        "imageJobId": job_id(panel.still) or panel.extra.get("imageJobId"),
    }


def speech_shape(speech: Mapping[str, str]) -> Document:
    character, manner = speech.get("character", ""), speech.get("manner")
    return {"character": f"{character} ({manner})".lstrip() if manner else character, "line": speech["line"]}


def cover_shapes(covers: list[Cover]) -> Document:
    """The `cover` and `backCover` of an issue or a season."""
    return dict.fromkeys(COVER_KEYS.values()) | {
        COVER_KEYS[Side(cover.side)]: _cover_shape(cover) for cover in covers
    }


def _cover_shape(cover: Cover) -> Document | None:
    older = dict.fromkeys(("imageJobId", "prompt", "filename"))
    shape = {**older, **cover.extra, "script": cover.description, **_renders(cover)}
    return shape if any(shape.values()) else None


def _renders(target: Page | Cover) -> Document:
    return {
        "proofImage": render_shape(target.proof, target.extra.get("proofImage")),
        "finalImage": render_shape(target.final, target.extra.get("finalImage"), final=True),
    }
