"""Rendering many targets at once, behind any single request."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Q

from media_jobs import models
from media_jobs.backends import get_backend
from media_jobs.common.errors import Invalid, ShotlockError
from media_jobs.common.statistics import note_growth
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.models import Job, Reservation, Status
from media_jobs.monitoring.estimates import seconds_for
from media_jobs.scheduling.batch_endings import announce_if_finished, queueing
from media_jobs.scheduling.batches import find_batch, lock_uncanceled, log_batch
from media_jobs.scheduling.enqueue import check_room, enqueuing
from media_jobs.spending.money import ZERO
from media_jobs.spending.prices import cost_of
from media_jobs.spending.reservations import reserving
from storyboards import limits
from storyboards.models import Issue
from storyboards.records.lists import check_length
from storyboards.records.lookups import lock
from storyboards.rendering.drafting import Unserved, check_unlocked, setup_for
from storyboards.rendering.finalising import FinalPlanner
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.planning import Only as Only
from storyboards.rendering.planning import PlannedJob, Planner
from storyboards.rendering.reading import find_issue
from storyboards.rendering.surfaces import SHOT_FRAME, SHOT_SPEECH, SURFACES, Surface
from storyboards.rendering.voices import cast_voices

#: Targets in one transaction. Their locks are held while their messages are published.
CHUNK = 200


@dataclass
class BatchResult:
    job_ids: list[UUID] = field(default_factory=list)
    #: Why each target that was wanted could not be rendered.
    skipped: dict[UUID, ShotlockError] = field(default_factory=dict)
    #: The targets whose chosen take `replace_chosen` would have replaced.
    kept: set[UUID] = field(default_factory=set)
    #: Other requests' live jobs, which do what was wanted already.
    under_way: list[UUID] = field(default_factory=list)
    #: The record. A dry run has none.
    id: UUID | None = None
    #: How many jobs a dry run would have queued.
    foreseen: int = 0
    #: Those of `kept` whose take is approved.
    approved: set[UUID] = field(default_factory=set)
    #: How many targets got an earlier take back, in place of a render.
    reused: int = 0
    #: How long its jobs should take. None until one of their sort has been timed.
    seconds: float | None = None
    #: The most that its jobs cost, if none is tried twice.
    cost: Decimal = ZERO

    @property
    def queued(self) -> int:
        return len(self.job_ids) or self.foreseen


#: Its released name.
Batch = BatchResult


@attributed
def render_batch(
    *,
    issue_id: UUID,
    only: Only,
    surface: Surface = SHOT_FRAME,
    within: Collection[UUID] | None = None,
    options: RenderOptions = NO_OPTIONS,
    replace_chosen: bool | None = None,
    dry_run: bool = False,
    run_key: str = "",
    actor: Actor = None,
) -> BatchResult:
    """Queue renders for an issue's targets, or for those `within` some of its scenes, pages or targets.

    A target whose live job has the same inputs is left alone, so repeating a batch restarts nothing.
    So is one whose take was uploaded or picked, unless `replace_chosen`, which is the default for `ALL`
    and `RETAKE`. An approved take always stays.
    A command that runs the jobs itself gives a `run_key`, by which it can find the batch again. Other
    requests' live jobs then add nothing to the batch, as they may be leftovers that nobody will run.
    """
    check_length("within", within or (), limits.IDS_PER_BATCH)
    if replace_chosen is None:
        replace_chosen = only in (Only.ALL, Only.RETAKE) and not options.final
    planner = _planner_for(options)(
        find_issue(issue_id), surface, only, options, replace_chosen, follows_others=not run_key
    )
    _check_request(planner)
    if surface is SHOT_SPEECH and not dry_run:
        cast_voices(planner.issue)
    if dry_run:
        return _foresee(planner, _plan(planner, within))
    # Saved before the plan is made, which takes a while, so that a cancel can stop it even then.
    batch = models.Batch.objects.create(
        series_key=planner.issue.series_id,
        issue_key=issue_id,
        requested_by=actor_name(),
        role=surface.role,
        options=options.as_json(),
        run_key=run_key,
    )
    with ExitStack() as stack:
        try:
            planned = _plan(planner, within)
            reservation = stack.enter_context(reserving(batch.series_key, [each.job for each in planned]))
        except ShotlockError:
            batch.delete()
            raise
        with transaction.atomic():
            asked = {"only": only, "surface": surface.role, "replace_chosen": replace_chosen}
            log_batch("batch.created", batch, jobs=len(planned), **asked)
        return _queue(batch, planner, planned, reservation)


def finalise(
    *,
    issue_id: UUID,
    only: Only = Only.NEEDED,
    options: RenderOptions = NO_OPTIONS,
    replace_chosen: bool | None = None,
    **batch: Any,
) -> BatchResult:
    """Render each uploaded or picked picture again on the final preset, or with `ALL` each picture.

    An approved one is replaced only with `replace_chosen`. The other arguments are `render_batch`'s.
    """
    options = msgspec.structs.replace(options, final=True)
    return render_batch(issue_id=issue_id, only=only, options=options, replace_chosen=replace_chosen, **batch)


@attributed
def speak(*, issue_id: UUID, only: Only = Only.NEEDED, actor: Actor = None, **batch: Any) -> BatchResult:
    """Queue a reading of each shot that has dialogue. The other arguments are `render_batch`'s."""
    return render_batch(issue_id=issue_id, only=only, surface=SHOT_SPEECH, **batch)


@attributed
def retry_batch(*, batch_id: UUID, dry_run: bool = False, actor: Actor = None) -> BatchResult:
    """Queue its failed and canceled renders again, except where there has been a request or choice since."""
    batch = find_batch(batch_id)
    options = msgspec.convert(batch.options, RenderOptions)
    planner = _planner_for(options)(
        find_issue(batch.issue_key),
        SURFACES[batch.role],
        Only.ALL,
        options,
        # Where its job came after the choice, the batch was asked to replace that. An approval stands.
        replace_chosen=not options.final,
        retrying=Q(batch=batch, status__in=(Status.FAILED, Status.CANCELED)),
    )
    _check_request(planner)
    if planner.surface is SHOT_SPEECH and not dry_run:
        cast_voices(planner.issue)
    planned = _plan(planner, None)
    if dry_run:
        return _foresee(planner, planned)
    with reserving(batch.series_key, [each.job for each in planned]) as reservation:
        if planned:
            announce_if_finished(batch)
            with transaction.atomic():
                log_batch("batch.retried", batch, jobs=len(planned))
        return _queue(batch, planner, planned, reservation)


def _planner_for(options: RenderOptions) -> type[Planner]:
    return FinalPlanner if options.final else Planner


def _check_request(planner: Planner) -> None:
    if not planner.surface.model.stage:
        raise Invalid("surface: a batch renders what is in an issue.")
    check_unlocked(planner.surface.model, planner.issue)
    get_backend(setup_for(planner.surface, planner.issue.series, planner.options).options.backend)


def _plan(planner: Planner, within: Collection[UUID] | None) -> list[PlannedJob]:
    planned = planner.plan(within, reuse=True)
    unserved = [error for error in planner.skipped.values() if isinstance(error, Unserved)]
    if unserved and not (planned or planner.under_way or planner.reusable):
        raise unserved[0]  # The fault is in the request, not in some targets.
    check_room(planner.issue.series_id, sum(not each.replaces_live_job for each in planned))
    return planned


def _queue(
    batch: models.Batch, planner: Planner, planned: Sequence[PlannedJob], reservation: Reservation | None
) -> BatchResult:
    """Earlier chunks are committed, so what stops a later one is no refusal. The rest count as skipped."""
    reused = _reuse(planner)  # First, as a job may start from one of them.
    queued: list[Job] = []
    broker_is_up = True
    with queueing(batch) as run:
        for start in range(0, len(planned), CHUNK):
            try:
                with enqueuing(broker_is_up=broker_is_up, reservation=reservation) as queue, run.chunk(queue):
                    check_unlocked(planner.surface.model, lock(Issue, batch.issue_key))
                    lock_uncanceled(batch)
                    jobs = planner.confirm(planned[start : start + CHUNK])
                    for job in jobs:
                        job.batch_id = batch.pk
                    queue.submit(jobs)
            except ShotlockError as error:
                planner.skipped |= {each.target_id: error for each in planned[start:]}
                break
            queued += jobs
            broker_is_up = queue.broker_is_up
    note_growth(Job, len(queued))
    return _result(planner, queued, id=batch.pk, job_ids=[job.pk for job in queued], reused=reused)


def _reuse(planner: Planner) -> int:
    reused = 0
    for start in range(0, len(planner.reusable), CHUNK):
        with transaction.atomic():
            reused += planner.reuse(planner.reusable[start : start + CHUNK])
    return reused


def _foresee(planner: Planner, planned: Sequence[PlannedJob]) -> BatchResult:
    jobs = [each.job for each in planned]
    return _result(planner, jobs, foreseen=len(jobs), reused=len(planner.reusable))


def _result(planner: Planner, jobs: Sequence[Job], **outcome: Any) -> BatchResult:
    return BatchResult(
        skipped=planner.skipped,
        kept=planner.kept,
        approved=planner.approved,
        under_way=list(planner.under_way.values()),
        seconds=seconds_for(jobs),
        cost=cost_of(jobs),
        **outcome,
    )
