"""Refining many descriptions at once, behind any single request."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Invalid, ShotlockError
from media_jobs.events.actors import Actor, actor_name, attributed
from media_jobs.models import LIVE, Batch, Job, Priority, Reservation, Status
from media_jobs.scheduling.batch_endings import announce_if_finished, queueing
from media_jobs.scheduling.batches import lock_uncanceled, log_batch
from media_jobs.scheduling.enqueue import check_room, enqueuing
from media_jobs.scheduling.slots import lock_slots
from media_jobs.spending.prices import cost_of
from media_jobs.spending.reservations import reserving
from storyboards import limits
from storyboards.models import Issue, Page, Panel, Refinement, Scene, Shot
from storyboards.records.lists import check_length
from storyboards.records.lookups import for_update, lock
from storyboards.refining.jobs import check_chat, checked_options, job_for
from storyboards.refining.refinement import REFINABLE
from storyboards.refining.rewrites import Refinable
from storyboards.rendering import reading
from storyboards.rendering.batches import CHUNK, BatchResult
from storyboards.rendering.drafting import check_unlocked

#: A target, and its unsaved job.
Planned = tuple[Refinable, Job]


@attributed
def refine_batch(
    *,
    issue_id: UUID,
    kind: type[Refinable] = Shot,
    within: Collection[UUID] | None = None,
    model: str = "",
    instruction: str = "",
    dry_run: bool = False,
    actor: Actor = None,
) -> BatchResult:
    """Queue a refinement for each of an issue's shots, scenes or panels, or for those `within` some.

    One that this same request has rewritten, or is rewriting, is `kept`, so repeating a batch costs nothing.
    """
    check_length("within", within or (), limits.IDS_PER_BATCH)
    issue, options = reading.find_issue(issue_id), checked_options(model, instruction)
    planned, result = _plan(issue, kind, within, options)
    if dry_run:
        result.foreseen = len(planned)
        return result
    with reserving(issue.series_id, [job for _, job in planned]) as reservation:
        with transaction.atomic():
            keys = {"series_key": issue.series_id, "issue_key": issue.pk, "requested_by": actor_name()}
            batch = Batch.objects.create(role=kind.role("refinement"), options=options, **keys)
            log_batch("batch.created", batch, jobs=len(planned), surface=batch.role)
        return _queue(batch, planned, reservation, result)


def retry_refinements(batch: Batch, *, dry_run: bool = False) -> BatchResult:
    """Queue its failed and canceled refinements again, except where a later one has been asked for."""
    kind, issue = REFINABLE[batch.role], reading.find_issue(batch.issue_key)
    ended = {"refinement__job__batch": batch, "refinement__job__status__in": (Status.FAILED, Status.CANCELED)}
    within = list(kind.objects.filter(issue=issue, **ended).values_list("pk", flat=True))
    planned, result = _plan(issue, kind, within, batch.options)
    if dry_run:
        result.foreseen = len(planned)
        return result
    with reserving(batch.series_key, [job for _, job in planned]) as reservation:
        if planned:
            announce_if_finished(batch)
            with transaction.atomic():
                log_batch("batch.retried", batch, jobs=len(planned))
        return _queue(batch, planned, reservation, result)


def _plan(
    issue: Issue, kind: type[Refinable], within: Collection[UUID] | None, options: Mapping[str, str]
) -> tuple[list[Planned], BatchResult]:
    check_unlocked(kind, issue)
    check_chat(options.get("model", ""))
    asked: dict[str, Any] = {"slot__issue_key": issue.pk, "slot__role": kind.role("refinement")}
    applied = Refinement.objects.filter(state=Refinement.State.APPLIED, job__options=options, **asked)
    done = set(applied.values_list("slot", "text"))
    live = Job.objects.filter(status__in=LIVE, options=options, **asked)
    under_way = set(live.values_list("slot", "payload__revision"))
    planned, result = [], BatchResult()
    for target in _targets(issue, kind, None if within is None else set(within)):
        slot_id = target.refinement_id
        if (slot_id, target.description) in done or (slot_id, target.revision) in under_way:
            result.kept.add(target.pk)
            continue
        try:
            planned.append((target, job_for(target, options)))
        except Invalid as error:
            result.skipped[target.pk] = error
    check_room(issue.series_id, len(planned))
    result.cost = cost_of([job for _, job in planned])
    return planned, result


def _targets(issue: Issue, kind: type[Refinable], within: set[UUID] | None) -> list[Refinable]:
    """In reading order, each with its neighbours already read."""
    holders: Any = reading.targets(Page if kind is Panel else Scene, slots=False).filter(deleted_at=None)
    targets: list[Any] = [
        each for each in reading.with_parts(reading.in_issue(issue, holders)) if isinstance(each, kind)
    ]
    for target in targets:
        target.issue = issue
    return [each for each in targets if within is None or not within.isdisjoint((each.pk, each.parent_id))]


def _queue(
    batch: Batch, planned: Sequence[Planned], reservation: Reservation | None, result: BatchResult
) -> BatchResult:
    """Earlier chunks are committed, so what stops a later one is no refusal. The rest count as skipped."""
    result.id, kind, broker_is_up = batch.pk, REFINABLE[batch.role], True
    with queueing(batch) as run:
        for start in range(0, len(planned), CHUNK):
            try:
                with enqueuing(broker_is_up=broker_is_up, reservation=reservation) as queue, run.chunk(queue):
                    check_unlocked(kind, lock(Issue, batch.issue_key))
                    lock_uncanceled(batch)
                    jobs = _confirm(batch, planned[start : start + CHUNK], result)
                    queue.submit(jobs)
            except ShotlockError as error:
                result.skipped |= {target.pk: error for target, _ in planned[start:]}
                break
            result.job_ids += [job.pk for job in jobs]
            broker_is_up = queue.broker_is_up
    return result


def _confirm(batch: Batch, planned: Sequence[Planned], result: BatchResult) -> list[Job]:
    """Lock the targets and their slots. One that has been edited or asked for since is left alone."""
    rows = REFINABLE[batch.role].objects.live().filter(pk__in=[target.pk for target, _ in planned])
    revisions = dict(for_update(rows).values_list("pk", "revision"))
    slots = lock_slots([target.refinement_id for target, _ in planned])
    live = Job.objects.filter(slot__in=list(slots), status__in=LIVE, options=batch.options)
    under_way = set(live.values_list("slot", "payload__revision"))
    jobs = []
    for target, job in planned:
        if revisions.get(target.pk) != target.revision or (job.slot_id, target.revision) in under_way:
            result.kept.add(target.pk)
            continue
        job.slot, job.batch_id, job.priority = slots[target.refinement_id], batch.pk, Priority.BATCH
        jobs.append(job)
    return jobs
