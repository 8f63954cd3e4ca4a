"""Follows an owner string into a record, and says how far the result can be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from pipeline.portos.importer.spots import Spot
from pipeline.portos.owners import Owner
from storyboards.backfill.plans import Planned

_ROLES = {"video": "scene.video", "frame": "shot.start_frame"}
_TARGETS = {"video": "scene", "frame": "shot"}


@dataclass(frozen=True, slots=True)
class Address:
    spot: Spot | None = None
    #: Why the job can't go there, or anywhere.
    problem: str = ""


class Addresses:
    """For one issue or season."""

    def __init__(self, spots: Sequence[tuple[Planned, Spot]]) -> None:
        self.by_role: dict[str, list[tuple[Planned, Spot]]] = defaultdict(list)
        self.texts: dict[UUID, list[str]] = defaultdict(list)
        self.scenes = {planned.row.pk: planned.row for planned, _ in spots if planned.kind == "scene"}
        for planned, spot in spots:
            self.by_role[spot.surface.role].append((planned, spot))
            row = planned.row
            if planned.kind == "panel":
                self.texts[row.page_id].append(_plain(row.description))
            elif planned.kind in ("scene", "shot"):
                fallback = self.scenes[row.scene_id].description if planned.kind == "shot" else ""
                self.texts[row.pk] = [_plain(row.description) or _plain(fallback)]

    def follow(self, owner: Owner, prompt: str) -> Address:
        if owner.kind == "still":
            return Address(problem="No scene or panel refers to it, and its owner names none.")
        candidates = self.by_role[_ROLES.get(owner.kind) or f"{owner.kind}.{owner.variant}"]
        spot = next((spot for planned, spot in candidates if self._is_named(planned, owner)), None)
        if spot is None:
            return Address(problem=f"Its {_TARGETS.get(owner.kind, owner.kind)} is gone.")
        by_id = owner.scene_id and (owner.kind == "video" or owner.shot_id)
        if by_id or owner.kind == "cover":
            return Address(spot)
        # An index says where the target stood. Only the prompt can show that it stands there still.
        fits = {other: self._fit(other, _plain(prompt), owner) for _, other in candidates}
        if fits[spot] and all(fit < fits[spot] for other, fit in fits.items() if other is not spot):
            return Address(spot)
        return Address(
            spot, "No record refers to it, and what now stands at its index may not be its target."
        )

    def _is_named(self, planned: Planned, owner: Owner) -> bool:
        row, at = planned.row, planned.indexes
        if owner.kind == "cover":
            return bool(row.side == owner.side)
        if owner.kind == "page":
            return at[0] == owner.page_index
        scene = self.scenes[row.scene_id] if owner.kind == "frame" else row
        if not (scene.alias == owner.scene_id if owner.scene_id else at[0] == owner.scene_index):
            return False
        return owner.kind == "video" or (
            row.alias == owner.shot_id if owner.shot_id else at[1] == owner.shot_index
        )

    def _fit(self, spot: Spot, prompt: str, owner: Owner) -> int:
        """How much of the prompt is the target's own text. A page's is spread out, and any other ends it."""
        texts = self.texts[spot.target_id]
        if owner.kind == "page":
            return sum(map(len, texts)) if all(text in prompt for text in texts) else 0
        return len(texts[0]) if f". {prompt}".endswith(tuple(f"{end} {texts[0]}" for end in ".!?")) else 0


def _plain(text: str) -> str:
    return " ".join(text.split()).rstrip(".")
