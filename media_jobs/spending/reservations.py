"""Setting money aside when work is queued. A job that ends, however it does, holds none."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q, Sum
from django.db.models.functions import Now

from media_jobs.common.clock import from_now
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.models import LIVE, PRICE_FIELDS, Job, Reservation
from media_jobs.spending.budgets import check_budgets, check_unpriced
from media_jobs.spending.money import ZERO
from media_jobs.spending.prices import Quote, is_paid, quotes_for, total

#: For the statement that inserts `job`s, so that work with no price needs no query of its own.
NEEDS_RESERVING = f"""
EXISTS (SELECT FROM job JOIN media_jobs_defaultprice prices ON prices.backend = job.queue)
OR EXISTS (
    SELECT FROM job JOIN media_jobs_preset preset ON preset.id = job.preset_id
    WHERE num_nonnulls({", ".join(f"preset.{name}" for name in PRICE_FIELDS)}) > 0
)
OR %(paid)s AND EXISTS (SELECT FROM media_jobs_budget)
"""


def reserve(jobs: Sequence[Job], *, superseded: Collection[UUID], out_of: Reservation | None) -> None:
    """Fix the price of jobs that this transaction has inserted, and reserve it, or raise `BudgetExceeded`."""
    series_key = jobs[0].series_key
    quotes = _checked_quotes(series_key, jobs)
    cost = total(quotes)
    if cost and not (out_of and _draw(out_of, cost - _reserved_by(Q(pk__in=superseded)))):
        check_budgets(series_key, cost)
    alike: dict[Quote, list[UUID]] = defaultdict(list)
    for job, quote in zip(jobs, quotes, strict=True):
        if quote:
            job.price, job.reserved = msgspec.to_builtins(quote), quote.most
            alike[quote].append(job.pk)
    for quote, ids in alike.items():
        Job.objects.filter(pk__in=ids).update(price=msgspec.to_builtins(quote), reserved=quote.most)


@contextmanager
def reserving(series_key: UUID, jobs: Sequence[Job]) -> Iterator[Reservation | None]:
    """Set aside the whole cost of unsaved jobs that several transactions will queue, or raise.

    Give the result to each `enqueuing`. What they leave is freed at the end, or by the sweeper.
    """
    reservation = None
    if cost := total(_checked_quotes(series_key, jobs)):
        replaced = _reserved_by(Q(slot__in=[job.slot_id for job in jobs], status__in=LIVE))
        with transaction.atomic():
            check_budgets(series_key, cost - replaced)
            reservation = Reservation.objects.create(
                series_key=series_key,
                amount=max(cost - replaced, ZERO),
                expires_at=from_now(settings.SHOTLOCK_LEASE_SECONDS),
            )
    try:
        yield reservation
    finally:
        if reservation:
            with suppress(*PASSING_ERRORS):
                Reservation.objects.filter(pk=reservation.pk).delete()


def free_dead_reservations() -> int:
    """A request that was only slow goes on, and each of its chunks is then checked by itself."""
    dead = Reservation.objects.filter(expires_at__lt=Now()).select_for_update(skip_locked=True)
    with transaction.atomic():
        return Reservation.objects.filter(pk__in=dead.values("pk")).delete()[0]


def _checked_quotes(series_key: UUID, jobs: Sequence[Job]) -> list[Quote | None]:
    quotes = quotes_for(jobs)
    for backend in {job.queue for job, quote in zip(jobs, quotes, strict=True) if not quote and is_paid(job)}:
        check_unpriced(series_key, backend)
    return quotes


def _reserved_by(jobs: Q) -> Decimal:
    return Job.objects.filter(jobs).aggregate(sum=Sum("reserved"))["sum"] or ZERO


def _draw(reservation: Reservation, amount: Decimal) -> bool:
    """Take out as much of the amount as there is, and say whether that was all of it."""
    row = Reservation.objects.filter(pk=reservation.pk)
    held = row.select_for_update().values_list("amount", flat=True).first()
    if held is None:
        return False
    row.update(amount=max(held - amount, ZERO), expires_at=from_now(settings.SHOTLOCK_LEASE_SECONDS))
    return held >= amount
