"""The writes to the ledger. Each changes a charge and its month's total in one transaction.

Locks are taken in the order job, budgets, charge, total.
"""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from media_jobs.backends.base import Canceled, Released
from media_jobs.models import LIVE, Charge, Job, Status
from media_jobs.spending.budgets import check_budgets
from media_jobs.spending.money import ZERO, month_of

Billing = Charge.Billing

#: For the statement that starts a `job` and adds its `attempt`.
ADD_CHARGE = """
INSERT INTO media_jobs_charge (attempt_id, series_key, requested_by, preset_id, backend, cost)
SELECT attempt.id, job.series_key, job.requested_by, job.preset_id, job.queue,
    CASE WHEN job.price IS NOT NULL THEN 0 END
FROM job, attempt WHERE job.kind <> 'export'
"""
#: A column for the same statement, since a budget may have been set after the job was queued.
ANY_BUDGET = "EXISTS (SELECT FROM media_jobs_budget) AS any_budget"
ADD_TO_TOTAL = """
INSERT INTO media_jobs_monthlytotal AS total (month, series_key, cost) VALUES (%s, %s, %s)
ON CONFLICT (month, series_key) DO UPDATE SET cost = total.cost + excluded.cost
"""


def charge_of(job: Job, number: int) -> QuerySet[Charge]:
    return Charge.objects.filter(attempt__job=job.pk, attempt__number=number)


@transaction.atomic
def charge_ahead(row: QuerySet[Charge], job: Job, number: int | None, amount: Decimal) -> None:
    """Count an amount as spent before it is, out of the job's reservation if it still has one."""
    reserved = ZERO if number is None else _take_reservation(job, number)
    check_budgets(job.series_key, amount, waiting=amount > reserved)
    charge = _lock(row)
    if not charge.cost:  # It may have waited on its server since last month.
        row.update(at=Now())
        charge.refresh_from_db(fields=["at"])
    _set_cost(charge, (charge.cost or ZERO) + amount, billing=Billing.UNKNOWN)


@transaction.atomic
def take_over(job: Job, number: int) -> Decimal:
    """Move the cost of an earlier attempt to the one that has adopted its result, and return it."""
    earlier = Charge.objects.filter(attempt__job=job.pk, attempt__number__lt=number, cost__gt=0)
    before = earlier.select_for_update(of=("self",)).order_by("-attempt__number").first()
    if before is None:
        return ZERO
    # Its date moves too, so no month's total changes.
    charge_of(job, number).update(cost=before.cost, at=before.at, billing=Billing.UNKNOWN)
    Charge.objects.filter(pk=before.pk).update(cost=0, billing=Billing.ADOPTED)
    return before.cost or ZERO


@transaction.atomic
def settle(
    row: QuerySet[Charge], job: Job, number: int | None, *, cost: Decimal, unused: Decimal, **facts: Any
) -> None:
    """Put the real cost in place of what was charged ahead. Safe to repeat.

    What is `unused` goes back to the job, so one that only met a busy server keeps its place in the budget.
    """
    if unused > 0 and number is not None:
        Job.objects.filter(pk=job.pk, claims=number, status__in=LIVE).update(reserved=unused)
    charge = _lock(row)
    if charge.billing != Billing.ADOPTED:  # This worker has come back late, and its successor has paid.
        _set_cost(charge, cost, **facts)


@transaction.atomic
def refund(attempt_ids: Collection[int]) -> None:
    """Take back what was charged ahead for attempts that are now known to have cost nothing."""
    doubtful = Charge.objects.filter(attempt__in=attempt_ids, billing=Billing.UNKNOWN)
    for charge in doubtful.order_by("pk").select_for_update():
        _set_cost(charge, ZERO, billing=Billing.NOTHING)


def _take_reservation(job: Job, number: int) -> Decimal:
    """Nothing is sent for a job that has been canceled or reclaimed since the last heartbeat."""
    row = Job.objects.filter(pk=job.pk)
    status, claims, reserved = row.select_for_update(no_key=True).values_list("status", "claims", "reserved")[
        0
    ]
    if (status, claims) != (Status.RUNNING, number):
        raise Canceled() if status in (Status.CANCELED, Status.FAILED) else Released()
    row.update(reserved=0)
    return reserved


def _lock(row: QuerySet[Charge]) -> Charge:
    return row.select_for_update(of=("self",)).get()


def _set_cost(charge: Charge, cost: Decimal, **facts: Any) -> None:
    Charge.objects.filter(pk=charge.pk).update(cost=cost, **facts)
    if change := cost - (charge.cost or ZERO):
        with connection.cursor() as cursor:
            cursor.execute(ADD_TO_TOTAL, [month_of(charge.at), charge.series_key, change])
