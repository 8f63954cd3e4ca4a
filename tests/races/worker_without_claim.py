"""Imported by a worker, for `naive.no_claim`."""

import msgspec

from media_jobs.backends.orders import Medium, Order, Staging
from media_jobs.execution import claims
from media_jobs.models import Job

ORDER = Order(medium=Medium.IMAGE, prompt="", layout=Staging(), width=64, height=64, seed=0)


def trust_the_message(job_id, slot_id):
    return claims.Claim(Job(id=job_id, queue="scripted", payload=msgspec.to_builtins(ORDER)), slot_id, 1)


claims.claim = trust_the_message
