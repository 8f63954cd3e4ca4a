"""Rendering many targets at once, behind any single request."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from media_jobs.backends import get_backend
from media_jobs.common.errors import Invalid
from media_jobs.common.statistics import note_growth
from media_jobs.events.actors import Actor, attributed
from media_jobs.models import Job, Priority, Slot
from media_jobs.scheduling.enqueue import check_room, enqueuing
from media_jobs.scheduling.slots import lock_slots
from storyboards import limits
from storyboards.models import Issue, Panel, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.lists import check_length
from storyboards.records.lookups import for_update
from storyboards.rendering.drafting import Unserved, backend_name, check_unlocked, draft_job
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.reading import find_issue, in_issue, stale_slots, targets
from storyboards.rendering.surfaces import SHOT_FRAME, Surface, Target

#: Targets in one transaction. Their locks are held while their messages are published.
CHUNK = 200


class Only(StrEnum):
    MISSING = "missing"
    STALE = "stale"
    #: Missing or stale.
    NEEDED = "needed"
    ALL = "all"


@dataclass
class Batch:
    job_ids: list[UUID] = field(default_factory=list)
    #: Why each target that was wanted could not be rendered.
    skipped: dict[UUID, Invalid] = field(default_factory=dict)
    #: The targets whose chosen take `replace_chosen` would have replaced.
    kept: set[UUID] = field(default_factory=set)

    @property
    def queued(self) -> int:
        return len(self.job_ids)


@attributed
def render_batch(
    *,
    issue_id: UUID,
    only: Only,
    surface: Surface = SHOT_FRAME,
    within: Collection[UUID] | None = None,
    options: RenderOptions = NO_OPTIONS,
    replace_chosen: bool | None = None,
    actor: Actor = None,
) -> Batch:
    """Queue renders for an issue's targets, or for those `within` some of its scenes, pages or targets.

    A target whose live job has the same inputs is left alone, so repeating a batch restarts nothing.
    So is one whose take was uploaded or picked, unless `replace_chosen`, which is the default for `ALL`.
    """
    check_length("within", within or (), limits.IDS_PER_BATCH)
    issue = find_issue(issue_id)
    check_unlocked(surface.model, issue)
    get_backend(backend_name(surface.medium, issue.series, options))
    planner = _Planner(issue, surface, only, options)
    planner.replace_chosen = only == Only.ALL if replace_chosen is None else replace_chosen
    drafts = planner.plan(within)
    unserved = [error for error in planner.skipped.values() if isinstance(error, Unserved)]
    if unserved and not planner.servable:  # The fault is in the request, then, and not in some targets.
        raise unserved[0]
    check_room(issue.series_id, sum(not draft.replaces_live_job for draft in drafts))

    batch, broker_is_up = Batch(skipped=planner.skipped, kept=planner.kept), True
    for start in range(0, len(drafts), CHUNK):
        with enqueuing(broker_is_up=broker_is_up) as queue:
            jobs = planner.confirm(drafts[start : start + CHUNK])
            queue.submit(jobs)
        batch.job_ids += [job.pk for job in jobs]
        broker_is_up = queue.broker_is_up
    note_growth(Job, batch.queued)
    return batch


@dataclass(frozen=True)
class _Draft:
    """A job, and the state of its target when it was found to be wanted."""

    job: Job
    target_id: UUID
    revision: int
    slot: Slot

    @property
    def replaces_live_job(self) -> bool:
        return bool(self.slot.job and self.slot.job.is_live)

    def still_holds(self, revision: int, slot: Slot) -> bool:
        return (revision, _state(slot)) == (self.revision, _state(self.slot))


class _Planner:
    def __init__(self, issue: Issue, surface: Surface, only: Only, options: RenderOptions) -> None:
        self.issue, self.surface, self.only, self.options = issue, surface, only, options
        self.bible = Bible(issue.series)
        self.skipped: dict[UUID, Invalid] = {}
        self.servable = 0
        self.replace_chosen = False
        self.kept: set[UUID] = set()

    def plan(self, within: Collection[UUID] | None) -> list[_Draft]:
        """Draft the jobs in reading order, so that a shot is queued after the one that it continues."""
        drafts = []
        for target in self._wanted(in_issue(self.issue, self._rows(within))):
            slot = self.surface.slot(target)
            if slot.chosen and not self.replace_chosen:
                if not _is_being_replaced(slot):
                    self.kept.add(target.pk)
                continue
            try:
                job = draft_job(self.surface, target, self.bible, self.options)
            except Invalid as error:
                self.skipped[target.pk] = error
                continue
            self.servable += 1
            job.priority = Priority.BATCH
            if not (slot.job and _is_being_replaced(slot) and _inputs(slot.job) == _inputs(job)):
                drafts.append(_Draft(job, target.pk, target.revision, slot))
        return drafts

    def confirm(self, drafts: Sequence[_Draft]) -> list[Job]:
        """Lock the targets and their slots, and decide again wherever something has happened since."""
        rows = self.surface.model.objects.live().filter(pk__in=[draft.target_id for draft in drafts])
        revisions = dict(for_update(rows).values_list("pk", "revision"))
        drafts = [draft for draft in drafts if draft.target_id in revisions]
        slots = lock_slots([draft.slot.pk for draft in drafts])
        held = {d.target_id: d for d in drafts if d.still_holds(revisions[d.target_id], slots[d.slot.pk])}
        # A choice made since the batch was asked for stands, whatever the batch may replace.
        chosen = {
            d.target_id
            for d in drafts
            if slots[d.slot.pk].chosen and _state(slots[d.slot.pk]) != _state(d.slot)
        }
        self.kept |= chosen
        if changed := revisions.keys() - held.keys() - chosen:
            held |= {draft.target_id: draft for draft in self.plan(changed)}
        confirmed = [held[draft.target_id] for draft in drafts if draft.target_id in held]
        for draft in confirmed:
            draft.job.slot = slots[draft.slot.pk]
        return [draft.job for draft in confirmed]

    def _rows(self, within: Collection[UUID] | None) -> QuerySet[Any]:
        model = self.surface.model
        rows = targets(model).filter(deleted_at=None)
        if within is None:
            return rows
        parent = Q(**{f"{model.parent_field}__in": within}) if issubclass(model, Shot | Panel) else Q()
        return rows.filter(Q(pk__in=within) | parent)

    def _wanted(self, candidates: list[Target]) -> list[Target]:
        if self.only == Only.ALL:
            return candidates
        chosen = [target for target in candidates if self.surface.slot(target).chosen]
        stale = stale_slots(chosen if self.only == Only.MISSING else candidates, self.bible)
        slots = ((target, self.surface.slot(target)) for target in candidates)
        return [
            target
            for target, slot in slots
            if slot.pk in stale or (slot.take_id is None and self.only != Only.STALE)
        ]


def _is_being_replaced(slot: Slot) -> bool:
    return bool(slot.job and slot.job.is_live and not slot.pinned)


def _state(slot: Slot) -> tuple[object, ...]:
    return slot.job_id, slot.take_id, slot.chosen, slot.pinned


def _inputs(job: Job) -> tuple[object, ...]:
    return job.fingerprint, job.queue, job.options
