"""The job that makes a take again, from all that went into it."""

from uuid import UUID

import msgspec

from media_jobs.backends.orders import Order
from media_jobs.common.errors import Invalid
from media_jobs.execution.takes import find_take
from media_jobs.models import Job


def repeat_order(job: Job, take_id: UUID, seed: int | None) -> Order:
    """Fill in the job. Its take carries the old one's fingerprint, so it is just as stale or current."""
    take = find_take(take_id)
    old = take.made_by
    if take.slot_id != job.slot_id or not old or "layout" not in old.payload:
        raise Invalid("This take was not rendered here, so it can't be made again.")
    job.queue, job.fingerprint, job.inputs, job.final = old.queue, take.fingerprint, take.sources, take.final
    if take.start_take:
        job.start_take, job.inherited_sources = take.start_take, take.sources
        job.inputs = {slot_id: named or take.sources.get(slot_id) for slot_id, named in old.inputs.items()}
    order = msgspec.convert(old.payload, Order)
    if order.count > 1:
        order = msgspec.structs.replace(order, count=1, seed=take.seed)
    model = order.model or take.model  # The back end's default may have changed since.
    # Once the preset names another generator, its price and its timings are that one's.
    named = "" if old.options.get("repeat") else order.model  # A repeat's order spells out a default.
    if (preset := old.preset) and preset.backend == old.queue and preset.model in (named, model):
        job.preset = preset
    return msgspec.structs.replace(order, model=model, seed=order.seed if seed is None else seed)
