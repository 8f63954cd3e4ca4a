"""The things that can be rendered. Each is one slot on one kind of record, and all share one enqueue path."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol
from uuid import UUID

from media_jobs.backends.orders import Medium
from media_jobs.models import Slot
from media_jobs.scheduling.inputs import Derived
from storyboards.models import Cover, Page, Panel, Record, Reference, Scene, Shot
from storyboards.prompts import comics, scenes, sheets, speech
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, NothingToRender

Target = Scene | Shot | Page | Panel | Cover | Reference


class Made(Derived, Protocol):
    """A take, or as much of one as this needs."""

    @property
    def fingerprint(self) -> str: ...

    @property
    def backend(self) -> str: ...


@dataclass(frozen=True)
class Surface:
    model: type[Target]
    field: str
    brief: Callable[[Any, Bible], Brief]
    medium: Medium = Medium.IMAGE
    #: What the page calls it, if not by its field's name.
    name: str = ""
    #: What an upload goes stale with, where that is less than a render does.
    upload_brief: Callable[[Any, Bible], Brief] | None = None

    @property
    def role(self) -> str:
        return self.model.role(self.field)

    def slot(self, target: Record) -> Slot:
        slot: Slot = getattr(target, self.field)
        return slot

    def slot_id(self, target: Record) -> UUID:
        slot_id: UUID = getattr(target, self._column)
        return slot_id

    @cached_property
    def _column(self) -> str:
        return f"{self.field}_id"

    def fingerprint(self, target: Record, bible: Bible, *, uploaded: bool = False) -> str:
        """What a take must carry to be current. A blank target has one too, for uploads."""
        brief = (uploaded and self.upload_brief) or self.brief
        try:
            return brief(target, bible).fingerprint
        except NothingToRender:
            return "blank"

    def has_changed(self, target: Record, bible: Bible, *, since: Made) -> bool:
        """A take with no fingerprint came from elsewhere, and nothing is known to have changed."""
        made = since.fingerprint
        if not made or made == self.fingerprint(target, bible, uploaded=not since.backend):
            return False
        # A fingerprint counts the sheets that were rendering. One that then failed makes no take stale.
        awaited = frozenset(slot_id for slot_id, take_id in since.sources.items() if take_id is None)
        if not awaited or self.medium != Medium.IMAGE:
            return True
        return made != self.fingerprint(target, bible.awaiting(awaited))


SCENE_VIDEO = Surface(Scene, "video", scenes.scene_video, Medium.VIDEO)
SCENE_STILL = Surface(Scene, "still", scenes.scene_still)
SHOT_VIDEO = Surface(Shot, "video", scenes.shot_video, Medium.VIDEO)
SHOT_FRAME = Surface(Shot, "start_frame", scenes.shot_frame, name="Frame")
SHOT_SPEECH = Surface(Shot, "speech", speech.shot_speech, Medium.AUDIO, "Reading", speech.shot_words)
PANEL_STILL = Surface(Panel, "still", comics.panel_still, name="Picture")
PAGE_PROOF = Surface(Page, "proof", comics.page)
PAGE_FINAL = Surface(Page, "final", comics.page)
COVER_PROOF = Surface(Cover, "proof", comics.cover)
COVER_FINAL = Surface(Cover, "final", comics.cover)
REFERENCE_SHEET = Surface(Reference, "picture", sheets.sheet)

#: By `Slot.role`.
SURFACES = {
    surface.role: surface
    for surface in (
        SCENE_VIDEO,
        SCENE_STILL,
        SHOT_SPEECH,
        SHOT_VIDEO,
        SHOT_FRAME,
        PANEL_STILL,
        PAGE_PROOF,
        PAGE_FINAL,
        COVER_PROOF,
        COVER_FINAL,
        REFERENCE_SHEET,
    )
}


def surfaces_of(model: type[Record]) -> list[Surface]:
    return [surface for surface in SURFACES.values() if surface.model is model]
