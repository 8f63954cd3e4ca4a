"""Checks the invariants that stored jobs, slots and takes can show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.files.storage import default_storage
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from media_jobs.common.clock import ago
from media_jobs.models import LIVE, Job, Slot, Status, Take
from media_jobs.spending.audit import attempts_with_no_row, totals_out_of_step

CHUNK = 2000


@dataclass(frozen=True)
class Violation:
    #: The number of the invariant in docs/guarantees.md.
    invariant: int
    id: str
    message: str


def violations_in(rows: QuerySet[Any], invariant: int, message: str) -> Iterator[Violation]:
    for pk in rows.values_list("pk", flat=True):
        yield Violation(invariant, str(pk), message)


def audit_jobs() -> Iterator[Violation]:
    """Each check is one statement, so it is safe to run while people work."""
    live = Job.objects.filter(status__in=LIVE)
    landed, further = Take.objects.exclude(job=None), Take.objects.exclude(candidate_of=None)
    landing_place = Coalesce("landed_in", "slot")
    checks: list[tuple[QuerySet[Any], int, str]] = [
        (landed.exclude(job__slot=landing_place), 3, "The take is not in the slot that its job asked for."),
        (landed.exclude(job__status=Status.COMPLETED), 4, "The take's job did not complete."),
        (
            further.exclude(candidate_of__slot=landing_place),
            3,
            "The take is not in the slot that its job asked for.",
        ),
        (further.exclude(candidate_of__status=Status.COMPLETED), 4, "The take's job did not complete."),
        (Slot.objects.exclude(take=None).exclude(take__slot=F("pk")), 3, "The slot shows another's take."),
        (Slot.objects.exclude(job=None).exclude(job__slot=F("pk")), 4, "The slot points at another's job."),
        (live.exclude(slot__closed_at=None), 4, "The job is live, but its slot is closed."),
        (live.exclude(slot__job=F("pk")), 4, "The job is live, but its slot doesn't point at it."),
        (
            live.filter(lease_expires_at__lt=ago(120)),
            5,
            "The job's lease ran out minutes ago. Is a sweeper running?",
        ),
        (Slot.objects.filter(chosen=True, take=None), 7, "The slot's chosen take is gone."),
        (attempts_with_no_row(), 9, "The attempt has no row in the ledger."),
    ]
    for rows, invariant, message in checks:
        yield from violations_in(rows, invariant, message)
    for series_key, month in totals_out_of_step():
        yield Violation(
            9, str(series_key), f"The series' total for {month:%Y-%m} is not the sum of its ledger."
        )
    for take_id, name in _files():
        if not default_storage.exists(name) and Take.objects.filter(pk=take_id).exists():
            yield Violation(6, str(take_id), f"The take's file, {name}, is missing.")


def _files() -> Iterator[tuple[UUID, str]]:
    """Behind a pooler a cursor needs a transaction, which would stall while a bucket is asked."""
    rest = takes = Take.objects.order_by("pk").values_list("pk", "file")
    while chunk := list(rest[:CHUNK]):
        yield from chunk
        rest = takes.filter(pk__gt=chunk[-1][0])
