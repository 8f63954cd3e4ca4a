"""Asking for one render."""

from collections.abc import Callable
from uuid import UUID

from media_jobs.common.errors import Conflict, Invalid, ShotlockError
from media_jobs.common.text import UNSTORABLE
from media_jobs.events.actors import Actor, attributed
from media_jobs.models import Job, Slot, Status
from media_jobs.scheduling.enqueue import earlier_job, enqueuing
from media_jobs.scheduling.slots import lock_slot
from storyboards.models import Record, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.lookups import lock_revision
from storyboards.rendering.drafting import check_unlocked, draft_job
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.reading import find_target, series_of
from storyboards.rendering.surfaces import SHOT_SPEECH, Surface
from storyboards.rendering.verdicts import UNREVIEWED, State, standings
from storyboards.rendering.voices import cast_voices

KEY_LENGTH = 255


class Overtaken(Conflict):
    code = "JOB_OVERTAKEN"


@attributed
def request_render(
    surface: Surface,
    target_id: UUID,
    options: RenderOptions = NO_OPTIONS,
    *,
    idempotency_key: str = "",
    retry_of: Job | None = None,
    actor: Actor = None,
) -> Job:
    """Queue a render ahead of any batch. It supersedes the slot's live job, and replaces a chosen take.

    As the `retry_of` a job, it is refused if it would displace what has come since that job.
    """

    def draft() -> tuple[Record, Job]:
        target = find_target(surface.model, target_id, slots=False)
        return target, draft_job(surface, target, Bible(series_of(target)), options)

    def request() -> Job:
        if surface is SHOT_SPEECH:
            issue = find_target(Shot, target_id, slots=False).issue
            check_unlocked(Shot, issue)
            cast_voices(issue)
        return enqueue(draft, idempotency_key=idempotency_key, retry_of=retry_of)

    return or_earlier_job(request, idempotency_key, target_id=target_id, role=surface.role)


def or_earlier_job(request: Callable[[], Job], idempotency_key: str, *, target_id: UUID, role: str) -> Job:
    """Make the request. If it is refused but repeats one that was accepted, answer with that one's job.

    Its target may have been locked, emptied or deleted since. `enqueue` finds the job when nothing is amiss.
    """
    check_key(idempotency_key)
    try:
        return request()
    except ShotlockError:
        earlier = Job.objects.filter(
            slot__target_key=target_id, slot__role=role, idempotency_key=idempotency_key
        )
        if idempotency_key and (job := earlier.first()):
            return job
        raise


def enqueue(
    draft: Callable[[], tuple[Record, Job]],
    *,
    idempotency_key: str = "",
    announce: bool = True,
    retry_of: Job | None = None,
) -> Job:
    """Read a target and draft its job with no lock held, then stamp the job on that target, by its id.

    Whatever has moved meanwhile, the job goes to the target that was read. If that is gone, none is queued.
    A caller that runs the job itself doesn't `announce` it. Should that caller die, the sweeper does.
    """
    check_key(idempotency_key)
    target, job = draft()
    with enqueuing(broker_is_up=announce) as queue:
        if lock_revision(type(target), target.pk) != target.revision:
            _, job = draft()  # It was edited meanwhile, and GPU time is too dear to spend on the old text.
        assert job.slot_id is not None
        job.slot = lock_slot(job.slot_id)
        if earlier := earlier_job(job.slot, idempotency_key):
            return earlier
        if retry_of:
            _check_not_approved(target, job.slot)
            _check_not_overtaken(retry_of, job.slot)
        job.idempotency_key = idempotency_key
        queue.submit([job])
    return job


def check_key(idempotency_key: str) -> None:
    if len(idempotency_key) > KEY_LENGTH or UNSTORABLE.search(idempotency_key):
        raise Invalid(f"An idempotency key is plain text of at most {KEY_LENGTH} characters.")


def _check_not_approved(target: Record, slot: Slot) -> None:
    standing = standings([find_target(type(target), target.pk)]).get(slot.pk, UNREVIEWED)
    if standing.state == State.APPROVED:
        raise Overtaken("The take here has been approved. To replace it, ask for a new render.")


def _check_not_overtaken(old: Job, slot: Slot) -> None:
    """A retry repeats an old wish, which must not undo a newer one. The slot must be locked."""
    is_latest = slot.job_id == old.pk
    if slot.pinned or (slot.chosen and not is_latest):
        raise Overtaken("Someone has uploaded or picked a take here. To replace it, ask for a new render.")
    if is_latest or old.status == Status.COMPLETED:
        return
    if (slot.job and slot.job.is_live) or (slot.take and slot.take.created_at > old.queued_at):
        raise Overtaken("A later render has taken this job's place. To replace it, ask for a new render.")
