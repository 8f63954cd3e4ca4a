"""The keys of a scene, shot, page or panel, as the fields of its row."""

import re
from collections.abc import Mapping
from typing import Any

from pipeline.portos.routes import bodies
from pipeline.portos.routes.parsing import Document, checked
from storyboards.models import DEFAULT_SECONDS, Issue, Item, Page, Panel, Scene, Shot

_BODIES: dict[type[Item], Any] = {
    Scene: bodies.SceneBody,
    Shot: bodies.ShotBody,
    Page: bodies.PageBody,
    Panel: bodies.PanelBody,
}
#: What a client can't write. Ignoring these is what keeps a stale array from erasing a render.
_OURS: dict[type[Item], set[str]] = {
    Scene: {"id", "shots", "imageJobId", "prompt", "sceneVideoJobId"},
    Shot: {"id", "startFrameJobId", "startFrameFilename"},
    Page: {"id", "panels", "proofImage", "finalImage", "imageJobId", "prompt", "filename"},
    Panel: {"id", "imageJobId"},
}
_TEXT_FIELDS = {
    "shotType": "size",
    "screenDirection": "direction",
    "rawText": "raw_text",
    "sceneHeading": "scene_heading",
}
_SPEAKER = re.compile(r"([^()]*)\(([^()]+)\)\s*")


def split(model: type[Item], changes: Document, *, issue: Issue, at: str) -> tuple[dict[str, Any], Document]:
    """The changes to fields, and those to `extra`. `continues` holds the id as it was sent."""
    mapped = checked(changes, _BODIES[model], at=at)
    fields = dict(_field(key, value, issue) for key, value in mapped.items())
    return fields, {key: changes[key] for key in changes if key not in mapped and key not in _OURS[model]}


def _field(key: str, value: Any, issue: Issue) -> tuple[str, Any]:
    match key:
        case "characters":
            return key, [name for name in value or () if name.strip()]
        case "durationSeconds":
            return "duration_frames", issue.frames(value or DEFAULT_SECONDS)
        case "continuityFromShotId":
            return "continues", value or None
        case "sceneNumber":
            return "scene_number", value
        case "dialogue":
            return key, [_speech(sent) for sent in value or ()]
    return _TEXT_FIELDS.get(key, key), value or ""


def _speech(sent: Mapping[str, str | None]) -> dict[str, str]:
    speaker = sent.get("character") or ""
    name, manner = parts.groups() if (parts := _SPEAKER.fullmatch(speaker)) else (speaker, "")
    return {"character": name.strip(), "line": sent.get("line") or "", "manner": manner.strip()}
