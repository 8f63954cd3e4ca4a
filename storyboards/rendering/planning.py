"""Which targets a batch renders, and in what order."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from media_jobs.common.errors import Invalid, ShotlockError
from media_jobs.models import LIVE, Job, Priority, Slot, Status, Take
from media_jobs.scheduling.slots import lock_slots
from storyboards.models import Issue, Panel, Review, Shot
from storyboards.prompts.bible import Bible
from storyboards.prompts.speech import has_words
from storyboards.records.lookups import for_update
from storyboards.rendering.chains import cycle_heads, links_in, sources_first
from storyboards.rendering.drafting import draft_job
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.reading import in_issue, stale_slots, targets
from storyboards.rendering.reuse import EarlierTakes, Match, bring_back
from storyboards.rendering.surfaces import SHOT_SPEECH, Surface, Target
from storyboards.rendering.verdicts import State, reviews_in, standing_of


class Only(StrEnum):
    MISSING = "missing"
    STALE = "stale"
    #: Missing or stale.
    NEEDED = "needed"
    #: Sent back in review.
    RETAKE = "retake"
    ALL = "all"


@dataclass(frozen=True)
class PlannedJob:
    """A job, and the state of its target when it was found to be wanted."""

    job: Job
    target_id: UUID
    revision: int
    slot: Slot
    #: How many the slot had.
    reviews: int = 0
    #: An earlier take that makes the job needless.
    match: Match | None = None

    @property
    def replaces_live_job(self) -> bool:
        return bool(self.slot.job and self.slot.job.is_live)


@dataclass
class Planner:
    issue: Issue
    surface: Surface
    only: Only
    options: RenderOptions
    replace_chosen: bool
    #: If given, only targets whose latest job matches, and came after any choice.
    retrying: Q | None = None
    #: Whether it also renders what other requests' live jobs are about to make stale.
    follows_others: bool = True

    # What it has left out, by target.
    skipped: dict[UUID, ShotlockError] = field(default_factory=dict)
    kept: set[UUID] = field(default_factory=set)
    #: Those of `kept` whose take is approved.
    approved: set[UUID] = field(default_factory=set)
    #: The live job that does what is wanted already.
    under_way: dict[UUID, UUID] = field(default_factory=dict)

    #: What an earlier take will do for, in place of a job.
    reusable: list[PlannedJob] = field(default_factory=list)

    #: The slots that it has planned a job for.
    _planned: set[str] = field(default_factory=set)
    #: Those that need none, thanks to an earlier take.
    _settled: set[str] = field(default_factory=set)
    _reviews: dict[UUID, list[Review]] = field(default_factory=dict)

    def plan(self, within: Collection[UUID] | None, *, reuse: bool = False) -> list[PlannedJob]:
        """Draft the jobs in reading order, but each after the one whose picture it starts from.

        With `reuse`, a batch that asks for nothing in particular puts earlier takes in `reusable`.
        """
        candidates: list[Any] = in_issue(self.issue, self._rows(within))
        if self.surface is SHOT_SPEECH:  # A shot with nothing to say is not missing a reading.
            candidates = [shot for shot in candidates if has_words(shot.dialogue)]
        self._reviews = reviews_in([self.surface.slot_id(target) for target in candidates])
        drafts = self._draft_wanted(candidates)
        by_slot = {str(self.surface.slot_id(target)): target for target in candidates if target.pk in drafts}
        starts = {key: drafts[target.pk].payload.get("start_from") for key, target in by_slot.items()}
        reuse &= self.only in (Only.STALE, Only.NEEDED) and self.options == NO_OPTIONS
        earlier = EarlierTakes({UUID(key): drafts[by_slot[key].pk].fingerprint for key in by_slot if reuse})
        planned = []
        for key in sources_first(starts):
            target = by_slot[key]
            job, slot = drafts[target.pk], self.surface.slot(target)
            if slot.job and self._will_do(target, slot.job, job):
                self.under_way[target.pk] = slot.job.pk
                continue
            reviews = self._reviews.get(slot.pk, [])
            match = earlier.best(slot, reviews, will_change=self._will_change)
            each = PlannedJob(job, target.pk, target.revision, slot, len(reviews), match)
            if match is None:
                self._planned.add(key)
                planned.append(each)
            else:
                self._settled.add(key)
                if match.take.pk != slot.take_id:  # Or it is current again, once its source is back.
                    self.reusable.append(each)
        return planned

    def confirm(self, planned: Sequence[PlannedJob]) -> list[Job]:
        """Lock the targets and their slots, and decide again wherever something has happened since."""
        slots, unchanged = self._lock(planned)
        held, changed = {each.target_id: each for each in unchanged}, []
        for each in planned:
            slot = slots.get(each.slot.pk)
            if slot is None or each.target_id in held:
                continue
            if slot.chosen and _state(slot) != _state(each.slot):
                self.kept.add(each.target_id)  # Nobody has asked to replace a choice made since the request.
            else:
                changed.append(each.target_id)
        if changed:
            held |= {each.target_id: each for each in self.plan(changed)}
        confirmed = [held[each.target_id] for each in planned if each.target_id in held]
        for each in confirmed:
            each.job.slot = slots[each.slot.pk]
        return [each.job for each in confirmed]

    def reuse(self, reusable: Sequence[PlannedJob]) -> int:
        """Bring back their earlier takes, wherever nothing has happened since, and count them."""
        slots, unchanged = self._lock(reusable)
        matches = [(slots[each.slot.pk], each.match) for each in unchanged if each.match]
        unpurged = Take.objects.only("pk").in_bulk([match.take.pk for _, match in matches])
        bring_back([(slot, match) for slot, match in matches if match.take.pk in unpurged])
        return len(unpurged)

    def _lock(self, planned: Sequence[PlannedJob]) -> tuple[dict[UUID, Slot], list[PlannedJob]]:
        """The slots of the targets that are still there, and the plans that nothing has overtaken."""
        rows = self.surface.model.objects.live().filter(pk__in=[each.target_id for each in planned])
        revisions = dict(for_update(rows).values_list("pk", "revision"))
        planned = [each for each in planned if each.target_id in revisions]
        slots = lock_slots([each.slot.pk for each in planned])
        reviews = reviews_in(slots)
        return slots, [
            each
            for each in planned
            if each.revision == revisions[each.target_id]
            and _state(each.slot) == _state(slots[each.slot.pk])
            and each.reviews == len(reviews.get(each.slot.pk, ()))
        ]

    def _rows(self, within: Collection[UUID] | None) -> QuerySet[Any]:
        model, slot = self.surface.model, self.surface.field
        rows = targets(model).filter(deleted_at=None)
        if self.retrying is not None:
            rows = rows.filter(
                **{f"{slot}__job__in": Job.objects.filter(self.retrying), f"{slot}__pinned": False}
            )
        if within is None:
            return rows
        parent = Q(**{f"{model.parent_field}__in": within}) if issubclass(model, Shot | Panel) else Q()
        return rows.filter(Q(pk__in=within) | parent)

    def _draft_wanted(self, candidates: list[Target]) -> dict[UUID, Job]:
        """Those that are due, and those whose take will be stale once the renders before it have landed."""
        followers = defaultdict(list)
        for target in candidates if self.only in (Only.STALE, Only.NEEDED) else ():
            take = self.surface.slot(target).take
            for source in take.sources if take else ():
                followers[source].append(target)
        wanted = deque(self._due(candidates))
        for source in followers:
            if source in self._planned or (self.follows_others and source in self._rendering):
                wanted += followers[source]
        drafts = {}
        while wanted:
            target = wanted.popleft()
            if target.pk not in drafts and (job := self._draft(target)):
                drafts[target.pk] = job
                wanted += followers.get(str(job.slot_id), ()) if followers else ()
        return drafts

    def _due(self, candidates: list[Target]) -> list[Target]:
        if self.only == Only.ALL:
            return candidates
        if self.only == Only.RETAKE:
            return [target for target in candidates if self._review_state(target) == State.RETAKE]
        slots = [(target, self.surface.slot(target)) for target in candidates]
        # Even a batch of missing ones reports the stale takes that people chose.
        checked = [target for target, slot in slots if slot.chosen or self.only != Only.MISSING]
        stale = stale_slots(checked, self._bible)
        return [
            target
            for target, slot in slots
            if slot.pk in stale or (slot.take_id is None and self.only != Only.STALE)
        ]

    def _must_keep(self, target: Target) -> bool:
        slot = self.surface.slot(target)
        if self._keeps_approved(target):
            return True
        if self.replace_chosen or not slot.chosen:
            return False
        if slot.pinned or not (slot.job and slot.job.is_live):  # Or someone is replacing it already.
            self.kept.add(target.pk)
        return True

    def _keeps_approved(self, target: Target) -> bool:
        if self._review_state(target) != State.APPROVED:
            return False
        self.kept.add(target.pk)
        self.approved.add(target.pk)
        return True

    def _draft(self, target: Target) -> Job | None:
        if self._must_keep(target):
            return None
        try:
            # A cycle's head starts from nothing, or its shots would make each other stale for ever.
            unlinked = self._heads_a_cycle(target)
            job = draft_job(self.surface, target, self._bible, self.options, unlinked=unlinked)
        except Invalid as error:
            self.skipped[target.pk] = error
            return None
        job.priority = Priority.BATCH
        return job

    def _review_state(self, target: Target) -> State:
        return standing_of(self.surface, target, self._reviews.get(self.surface.slot_id(target), ())).state

    def _heads_a_cycle(self, target: Target) -> bool:
        if self.options.start_from or self.options.start_take or self.options.final:
            return False
        return isinstance(target, Shot) and bool(target.continues_id) and target.pk in self._heads

    def _will_do(self, target: Target, live: Job, job: Job) -> bool:
        """Whether the slot's latest job will show what the new one would, and not be stale by then."""
        if self.surface.slot(target).pinned or not live.is_live or _inputs(live) != _inputs(job):
            return False
        if self._heads_a_cycle(target) and live.inputs.keys() - job.inputs.keys():
            return False
        # A queued job waits for its sources. A running one has read them.
        return not any(
            source in self._planned or (live.status == Status.RUNNING and self._is_moving(source))
            for source, named_take in job.inputs.items()
            if not named_take
        )

    def _will_change(self, source: str) -> bool:
        return source in self._planned or (source in self._rendering and source not in self._settled)

    def _is_moving(self, source: str) -> bool:
        return source in self._rendering or source in self._settled

    @cached_property
    def _bible(self) -> Bible:
        return Bible(self.issue.series)

    @cached_property
    def _rendering(self) -> set[str]:
        """The issue's slots, and its series' references, that other requests are about to give a new take."""
        within = Q(issue_key=self.issue.pk) | Q(issue_key=None, series_key=self.issue.series_id)
        slots = Slot.objects.filter(within, job__status__in=LIVE, pinned=False)
        return set(map(str, slots.values_list("pk", flat=True)))

    @cached_property
    def _heads(self) -> set[UUID]:
        return cycle_heads(links_in(self.issue.pk))


def _state(slot: Slot) -> tuple[object, ...]:
    return slot.job_id, slot.take_id, slot.chosen, slot.pinned


def _inputs(job: Job) -> tuple[object, ...]:
    return job.fingerprint, job.queue, job.options, job.preset_id, job.start_take
