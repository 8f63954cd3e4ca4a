"""Reading the ledger: what was spent, by whom, on what, and how much of it came to nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, DateField, F, Q, QuerySet, Sum, TextChoices, Value, When
from django.db.models.functions import Coalesce, TruncMonth

from media_jobs.models import LIVE, Attempt, Batch, Charge, Status
from media_jobs.spending.money import ZERO, add_months, start_of

#: How many months a report's history covers.
MONTHS = 12
CHUNK = 2000


class Outcome(TextChoices):
    COMPLETED = "completed"
    CANCELED = "canceled"
    FAILED = "failed"
    RUNNING = "running"


@dataclass(frozen=True)
class Line:
    """The sums of some rows. Work that is still running is in none of them."""

    #: A month, a series' id, a user's name or a preset's id. None for a command, or for no preset.
    key: Any = None
    name: str = ""
    completed: Decimal = ZERO
    canceled: Decimal = ZERO
    failed: Decimal = ZERO
    #: The part of those three that may not have been billed.
    unknown: Decimal = ZERO
    attempts: int = 0
    unpriced: int = 0
    gpu_seconds: float = 0

    @property
    def spent(self) -> Decimal:
        return self.completed + self.wasted

    @property
    def wasted(self) -> Decimal:
        return self.canceled + self.failed


@dataclass(frozen=True)
class Report:
    month: date
    total: Line
    #: That month and those before it, oldest first.
    by_month: list[Line]
    by_series: list[Line]
    by_person: list[Line]
    by_preset: list[Line]


def with_outcomes(rows: QuerySet[Charge]) -> QuerySet[Any]:
    """An attempt that failed stays failed, even if its job was canceled later."""
    outcome = Case(
        When(Q(attempt__outcome=Attempt.Outcome.COMPLETED) | Q(answered=True), then=Value(Outcome.COMPLETED)),
        When(attempt__outcome="", attempt__job__status=Status.RUNNING, then=Value(Outcome.RUNNING)),
        When(
            attempt__outcome__in=["", Attempt.Outcome.CANCELED, Attempt.Outcome.RELEASED],
            attempt__job__status=Status.CANCELED,
            then=Value(Outcome.CANCELED),
        ),
        default=Value(Outcome.FAILED),
    )
    return rows.annotate(outcome=outcome, gpu_time=Coalesce("attempt__gpu_seconds", "seconds"))


def charges(series_key: UUID | None, last: date | None, *, months: int = 1) -> QuerySet[Any]:
    """Those of the months up to `last`, or of all time. With no series, the installation's."""
    rows = Charge.objects.filter(series_key=series_key) if series_key else Charge.objects.all()
    if last:
        rows = rows.filter(
            at__gte=start_of(add_months(last, 1 - months)), at__lt=start_of(add_months(last, 1))
        )
    return with_outcomes(rows)


def report(series_key: UUID | None, month: date) -> Report:
    """The lines of `by_series` and `by_preset` are left for the caller to name."""
    history = charges(series_key, month, months=MONTHS)
    found = {line.key: line for line in _lines(history, TruncMonth("at", DateField(), tzinfo=UTC))}
    months = [add_months(month, -back) for back in reversed(range(MONTHS))]
    rows = charges(series_key, month)
    return Report(
        month,
        total=found.get(month, Line(month)),
        by_month=[found.get(each, Line(each)) for each in months],
        by_series=_lines(rows, F("series_key")),
        by_person=_lines(rows, F("requested_by"), F("requested_by")),
        by_preset=_lines(rows, F("preset")),
    )


def cost_of_batch(batch: Batch) -> tuple[Decimal, Decimal]:
    """What it has spent, retries included, and what is reserved for the rest. Both are of one snapshot."""
    rows = with_outcomes(Charge.objects.filter(attempt__job__batch=batch))
    ended = rows.exclude(outcome=Outcome.RUNNING).values(is_spent=Value(True)).annotate(sum=Sum("cost"))
    running = rows.filter(outcome=Outcome.RUNNING).values(is_spent=Value(False)).annotate(sum=Sum("cost"))
    waiting = batch.jobs.filter(status__in=LIVE).values(is_spent=Value(False)).annotate(sum=Sum("reserved"))
    sums = {True: ZERO, False: ZERO}
    for row in ended.union(running, waiting.order_by(), all=True):
        sums[row["is_spent"]] += row["sum"] or ZERO
    return sums[True], sums[False]


def in_chunks(rows: QuerySet[Any]) -> Iterator[dict[str, Any]]:
    """For a queryset of `values` with an `id`. It holds no cursor open, so a slow reader blocks nothing."""
    last = 0
    while chunk := list(rows.filter(pk__gt=last).order_by("pk")[:CHUNK]):
        yield from chunk
        last = chunk[-1]["id"]


def _lines(rows: QuerySet[Any], key: Any, name: F | None = None) -> list[Line]:
    """The dearest first."""
    ended = [Outcome.COMPLETED, Outcome.CANCELED, Outcome.FAILED]
    groups = rows.filter(outcome__in=ended).values(key=key, **({"name": name} if name else {}))
    sums = groups.annotate(
        **{outcome.value: Sum("cost", filter=Q(outcome=outcome)) for outcome in ended},
        unknown=Sum("cost", filter=Q(billing=Charge.Billing.UNKNOWN)),
        attempts=Count("pk"),
        unpriced=Count("pk", filter=Q(cost=None)),
        gpu_seconds=Sum("gpu_time"),
    )
    lines = (Line(**{field: value for field, value in row.items() if value}) for row in sums)
    return sorted(lines, key=lambda line: (-line.spent, -line.attempts, line.name))
