"""Having a language model rewrite the description of a scene, shot or panel.

The model call is the widest window between a read and a write, so no lock is held across it. Its text goes
to the target by id, and only if nobody has edited that target since. See `suggestions` for what comes after.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django.db import transaction
from django.db.models import Q

from media_jobs.backends.base import BackendError
from media_jobs.backends.chat import CutOffAnswer, EmptyAnswer, get_chat
from media_jobs.backends.openai_protocol import Caller
from media_jobs.common.errors import Conflict, Invalid, ShotlockError
from media_jobs.events.actors import Actor, acting_as, attributed
from media_jobs.events.log import add_event, keys_of
from media_jobs.execution import claims
from media_jobs.execution.heartbeat import Run
from media_jobs.execution.holding import hold_until_landed
from media_jobs.execution.runner import run_job
from media_jobs.models import Job, Outage, Slot, Status
from media_jobs.scheduling.slots import end_live_jobs, find_job
from media_jobs.spending.budgets import BudgetExceeded
from media_jobs.spending.metering import Meter
from storyboards.models import Issue, Panel, Refinement, Scene, Shot
from storyboards.records.editing import edit
from storyboards.records.lookups import find, lock
from storyboards.records.validation import clean, invalid_fields
from storyboards.refining.jobs import LENGTHS as LENGTHS
from storyboards.refining.jobs import QUEUE as QUEUE
from storyboards.refining.jobs import TASK as TASK
from storyboards.refining.jobs import Rewrite as Rewrite
from storyboards.refining.jobs import check_chat, checked_options, job_for
from storyboards.refining.rewrites import (
    ANGLES,
    REMINDER,
    Refinable,
    instructions_for,
    unwrap,
)
from storyboards.rendering.drafting import check_unlocked
from storyboards.rendering.reading import find_target, series_of
from storyboards.rendering.renders import enqueue, or_earlier_job

#: By the role of their refinement slot.
REFINABLE: dict[str, type[Refinable]] = {kind.role("refinement"): kind for kind in (Scene, Shot, Panel)}


class RefinementFailed(ShotlockError):
    """The chat server gave nothing usable to a caller who was waiting."""

    code = "PIPELINE_PROMPT_REFINE_FAILED"


@attributed
def request_refinement(
    kind: type[Refinable],
    target_id: UUID,
    *,
    model: str = "",
    instruction: str = "",
    idempotency_key: str = "",
    actor: Actor = None,
) -> Job:
    """Queue a refinement. It supersedes the target's earlier one, and leaves its renders alone."""

    def request() -> Job:
        return enqueue(lambda: _draft(kind, target_id, model, instruction), idempotency_key=idempotency_key)

    return or_earlier_job(request, idempotency_key, target_id=target_id, role=kind.role("refinement"))


def retry_refinement(slot: Slot, options: Mapping[str, Any], idempotency_key: str) -> Job:
    asked = {name: options[name] for name in LENGTHS if name in options}
    return request_refinement(REFINABLE[slot.role], slot.target_key, idempotency_key=idempotency_key, **asked)


@attributed
def refine_now(
    kind: type[Refinable], target_id: UUID, *, model: str = "", instruction: str = "", actor: Actor = None
) -> Refinement:
    """The same job, given one attempt in this process. Call it outside any transaction.

    If the target was edited meanwhile, the result is only `SUGGESTED`. If it was deleted, this raises `Gone`.
    """
    job = enqueue(lambda: _draft(kind, target_id, model, instruction), announce=False)
    failures: list[BackendError | BudgetExceeded] = []

    def work(run: Run) -> None:
        try:
            refine(run)
        except (BackendError, BudgetExceeded) as error:
            failures.append(error)
            raise

    assert job.slot_id is not None
    run_job(job.pk, job.slot_id, work)
    job = find_job(job.pk)
    if job.is_live:
        # The caller is about to be told that it failed, so it must not land later.
        outage = Outage.objects.filter(queue=QUEUE).values_list("reason", flat=True).first()
        end_live_jobs(Q(pk=job.pk), status=Status.FAILED, reason=job.error or outage or "It could not start.")
        job = find_job(job.pk)
    if job.status == Status.COMPLETED:
        return job.refinement
    find(kind, target_id)  # Raises `Gone` if a delete is what ended the job.
    if job.status == Status.CANCELED:
        raise Conflict(f"The refinement was canceled. {job.error}", job=str(job.pk))
    raise _told(failures[0] if failures else BackendError(job.error))


def suggest_prompts(kind: type[Refinable], target_id: UUID, *, count: int = 3, model: str = "") -> list[str]:
    """Up to `count` different rewrites, of which nothing is saved. It waits for one model call each."""
    if not 1 <= count <= len(ANGLES):
        raise invalid_fields({"count": [f"Give a number from 1 to {len(ANGLES)}."]})
    target, job = _draft(kind, target_id, model, "")
    job.series_key = series_of(target).pk
    texts, unusable, caller = [], [], _Waiting()
    for angle in ANGLES[:count]:
        try:
            with Meter(job, None) as meter, meter.call():
                texts.append(_ask(job, instructions_for(target, angle), caller))
        except BudgetExceeded:
            if not texts:
                raise
            break  # Those that are paid for are kept.
        except (EmptyAnswer, CutOffAnswer) as error:
            unusable.append(error)
        except BackendError as error:
            raise _told(error) from None
    if not texts:
        raise _told(unusable[0])
    return list(dict.fromkeys(texts))


def refine(run: Run) -> None:
    """The work of a refinement job."""
    rewrite = msgspec.convert(run.job.payload, Rewrite)
    if refusal := get_chat().refusal(run.job.options.get("model", "")):
        raise BackendError(f"On this worker, {refusal}.", permanent=True)
    with Meter(run.job, run.attempt) as meter:
        with meter.call():
            text = _ask(run.job, rewrite.instructions, run)
        hold_until_landed(run, lambda: land(run.claim, rewrite, text))


@transaction.atomic
def land(claim: claims.Claim, rewrite: Rewrite, text: str) -> Refinement | None:
    """Apply the text, or keep it as a suggestion, unless the job was canceled or reclaimed meanwhile."""
    kind = REFINABLE[rewrite.role]
    target: Refinable = lock(kind, rewrite.target, deleted_too=True)
    changes = clean(target, {"description": text})
    untouched = target.revision == rewrite.revision and not _stage_is_locked(target)
    note = "It was edited or locked meanwhile, so the model's text is kept as a suggestion."
    slot = claims.complete(claim, warnings=[] if untouched else [note])
    if slot is None:
        return None
    if untouched:
        # A rewrite changes the words, and not who is seen.
        cast = {"characters": target.characters} if target.characters else {}
        edit(kind, target.pk, changes | cast, actor=claim.job.requested_by)
    refinement = Refinement.objects.create(
        slot=slot,
        job=claim.job,
        state=Refinement.State.APPLIED if untouched else Refinement.State.SUGGESTED,
        text=changes["description"],
        previous_text=target.description,
        model=claim.job.options.get("model") or get_chat().model,
    )
    after = {"state": refinement.state}
    with acting_as(claim.job.requested_by):
        add_event(f"refinement.{refinement.state}", target_key=refinement.pk, after=after, **keys_of(slot))
    return refinement


def _draft(kind: type[Refinable], target_id: UUID, model: str, instruction: str) -> tuple[Refinable, Job]:
    options = checked_options(model, instruction)
    target: Refinable = find_target(kind, target_id, slots=False)
    check_unlocked(kind, target.issue)
    job = job_for(target, options)
    check_chat(model)
    return target, job


def _ask(job: Job, instructions: str, caller: Caller) -> str:
    model, question = job.options.get("model", ""), f"{job.prompt}\n\n{REMINDER}"
    if text := unwrap(get_chat().ask(instructions=instructions, text=question, control=caller, model=model)):
        return text
    raise EmptyAnswer


def _stage_is_locked(target: Refinable) -> bool:
    try:
        check_unlocked(type(target), find(Issue, target.issue_id, deleted_too=True))
    except Invalid:
        return True
    return False


def _told(error: BackendError | BudgetExceeded) -> ShotlockError:
    if isinstance(error, BudgetExceeded):
        return error
    code = "PIPELINE_PROMPT_REFINE_EMPTY" if isinstance(error, EmptyAnswer) else None
    return RefinementFailed(str(error), code=code)


@dataclass(frozen=True)
class _Waiting:
    """A caller with no job, which nothing can cancel."""

    job_id: UUID = field(default_factory=uuid4)

    def check(self) -> None:
        pass
