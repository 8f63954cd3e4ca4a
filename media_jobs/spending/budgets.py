"""Where a budget stands, and the check that keeps it.

Money is in one of three places: a batch's `Reservation`, a live job's `reserved`, or the ledger. Whoever adds
to their sum locks the budgets first. Moving money between them, or giving it back, needs no such lock,
since `STANDING` reads all three in one snapshot. So a cancel or a delete never waits for a budget.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from uuid import UUID

from django.db import transaction

from media_jobs.common.database import fetch
from media_jobs.common.errors import ShotlockError
from media_jobs.events.log import add_event
from media_jobs.models import INSTALLATION, Budget, DefaultPrice
from media_jobs.spending.money import ZERO, in_words

NEARLY_SPENT_PERCENT = 80

_OF_SERIES = "(%(series)s::uuid IS NULL OR {}.series_key = %(series)s)".format
# A charge may have crossed into the next month since this statement read the clock, hence the >=.
STANDING = f"""
WITH this AS (SELECT date_trunc('month', statement_timestamp() AT TIME ZONE 'UTC')::date AS month)
SELECT this.month, (
    SELECT COALESCE(sum(cost), 0) FROM media_jobs_monthlytotal total
    WHERE total.month >= this.month AND {_OF_SERIES("total")}
), (
    SELECT COALESCE(sum(cost), 0) FROM media_jobs_job job
    JOIN media_jobs_attempt attempt ON attempt.job_id = job.id AND attempt.number = job.claims
    JOIN media_jobs_charge charge ON charge.attempt_id = attempt.id
    WHERE job.status = 'running' AND {_OF_SERIES("job")}
        AND charge.billing = 'unknown' AND charge.at AT TIME ZONE 'UTC' >= this.month
), (
    SELECT COALESCE(sum(reserved), 0) FROM media_jobs_job job
    WHERE %(waiting)s AND reserved > 0 AND status IN ('queued', 'running') AND {_OF_SERIES("job")}
) + (
    SELECT COALESCE(sum(amount), 0) FROM media_jobs_reservation batch
    WHERE %(waiting)s AND {_OF_SERIES("batch")}
)
FROM this
"""


class BudgetExceeded(ShotlockError):
    """Amounts are only in the message that the asker gets. `for_all` is fit for a viewer to read."""

    code = "PIPELINE_BUDGET_EXCEEDED"
    for_all = ""


@dataclass(frozen=True)
class Standing:
    month: date
    spent: Decimal
    #: For work that is queued or under way.
    reserved: Decimal
    budget: Decimal | None


def standing(key: UUID) -> Standing:
    """Of a series, or of the `INSTALLATION`, this month."""
    return _standing(key, budget_of(key))


def budget_of(key: UUID) -> Decimal | None:
    return Budget.objects.filter(key=key).values_list("amount", flat=True).first()


def _standing(key: UUID, budget: Decimal | None, *, waiting: bool = True) -> Standing:
    params = {"series": None if key == INSTALLATION else key, "waiting": waiting}
    [(month, charged, under_way, queued)] = fetch(STANDING, params)
    return Standing(month, charged - under_way, under_way + queued, budget)


def check_budgets(series_key: UUID, more: Decimal, *, waiting: bool = True) -> None:
    """Refuse unless there is room for `more`. Take no lock afterwards but on a charge and its total.

    Work that holds a reservation need only fit beside what is spent and under way, not what is `waiting`.
    That check bites only where a budget was lowered, or a ceiling passed, after it was queued.
    """
    for budget in _budgets_over(series_key, lock=True):
        now = _standing(budget.key, budget.amount, waiting=waiting)
        if more > (left := budget.amount - now.spent - now.reserved):
            raise _exceeded(budget, more, max(left, ZERO))


def check_unpriced(series_key: UUID, backend: str) -> None:
    """A budget can't hold if a paid back end may run at a cost that nobody has stated."""
    if _budgets_over(series_key, lock=False):
        name = "chat server" if backend == DefaultPrice.CHAT else f"{backend} back end"
        error = BudgetExceeded(
            f"A monthly budget applies, and the {name} has no price for this work. "
            "An admin can set one under Default prices, which is 0 for a free server.",
            unpriced=backend,
        )
        error.for_all = error.message
        raise error


def warn_if_nearly_spent(keys: Collection[UUID]) -> None:
    """Add `budget.nearly_spent`, once for each budget and month. Viewers read events, so it has no amount."""
    for budget in Budget.objects.filter(key__in=keys).order_by("key"):
        now = _standing(budget.key, budget.amount, waiting=False)
        if budget.warned_in != now.month and is_nearly_spent(now):
            _warn(budget, now.month)


def is_nearly_spent(now: Standing) -> bool:
    return now.budget is not None and now.spent > 0 and now.spent * 100 >= now.budget * NEARLY_SPENT_PERCENT


@transaction.atomic
def _warn(budget: Budget, month: date) -> None:
    unwarned = Budget.objects.filter(key=budget.key, amount=budget.amount).exclude(warned_in=month)
    if unwarned.update(warned_in=month):
        series = budget.series_id
        after = {"scope": _scope(budget), "month": f"{month:%Y-%m}", "percent": NEARLY_SPENT_PERCENT}
        add_event("budget.nearly_spent", target_key=series, record_key=series, series_key=series, after=after)


def _budgets_over(series_key: UUID, *, lock: bool) -> list[Budget]:
    budgets = Budget.objects.filter(key__in=[INSTALLATION, series_key]).order_by("key")
    return list(budgets.select_for_update() if lock else budgets)


def _scope(budget: Budget) -> str:
    return "installation" if budget.key == INSTALLATION else "series"


def _exceeded(budget: Budget, more: Decimal, left: Decimal) -> BudgetExceeded:
    """What the installation has left is for admins alone."""
    whose, remains = (
        ("The installation's", "too little")
        if budget.key == INSTALLATION
        else ("This series'", in_words(left))
    )
    error = BudgetExceeded(
        f"{whose} monthly budget has {remains} left, and this needs {in_words(more)}. "
        "Ask for less, cancel queued work, or have an admin raise the budget.",
        budget=_scope(budget),
    )
    error.for_all = f"{whose} monthly budget has too little left for this attempt."
    return error
