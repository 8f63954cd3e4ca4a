"""Which pictures a batch makes final. Each is rendered on the final preset, starting from itself."""

from dataclasses import dataclass
from uuid import UUID

from media_jobs.models import Job
from storyboards.rendering.planning import Only, Planner
from storyboards.rendering.surfaces import Target
from storyboards.rendering.verdicts import State


@dataclass
class FinalPlanner(Planner):
    """Replacing a chosen take is the point here, so `replace_chosen` confirms replacing approved ones."""

    def _due(self, candidates: list[Target]) -> list[Target]:
        return [target for target in candidates if self._is_ready(target)]

    def _is_ready(self, target: Target) -> bool:
        """Uploaded, picked or approved, or with `ALL` any picture. A final isn't paid for twice."""
        slot, state = self.surface.slot(target), self._review_state(target)
        if slot.take is None or slot.take.final or state == State.RETAKE:
            return False
        return slot.chosen or state == State.APPROVED or self.only == Only.ALL

    def _draft_wanted(self, candidates: list[Target]) -> dict[UUID, Job]:
        """A final stands in for its source, so nothing that starts from that needs to follow."""
        return {target.pk: job for target in self._due(candidates) if (job := self._draft(target))}

    def _must_keep(self, target: Target) -> bool:
        return not self.replace_chosen and self._keeps_approved(target)
