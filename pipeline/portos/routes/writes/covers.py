"""The covers of an issue or a season. Only the script can be written, so no write erases a render."""

from uuid import UUID

from pipeline.portos.routes import bodies
from pipeline.portos.routes.parsing import Document, checked
from pipeline.portos.routes.shapes.items import COVER_KEYS
from storyboards.models import Cover, Issue, Season
from storyboards.records.creation import ensure_cover
from storyboards.records.editing import edit


def patch_covers(model: type[Issue | Season], book_id: UUID, sent: Document, shown: Document) -> None:
    """Write the `cover` and `backCover` among these keys."""
    for side, key in COVER_KEYS.items():
        cover = checked(sent.get(key, {}), bodies.CoverBody | None, at=key)
        if cover == {}:
            continue
        script = (cover and cover["script"]) or ""
        if script != (shown.get(key) or {}).get("script", ""):
            edit(Cover, ensure_cover(model, book_id, side=side).pk, {"description": script})
