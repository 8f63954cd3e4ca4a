"""Wraps the calls to a generator, so that each is in the ledger before it is made.

    with Meter(job, attempt) as meter:
        result = meter.render(backend, order, control)

The most that an attempt can cost is charged ahead, marked unknown, and corrected afterwards. So a worker
that is killed needs nobody to clean up after it.
"""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from types import TracebackType
from typing import Any, Self

from django.db import connection, transaction
from django.db.models import QuerySet

from media_jobs.backends import billing
from media_jobs.backends.base import Backend, BackendUnavailable, Control, Rendered
from media_jobs.backends.billing import Bill
from media_jobs.backends.orders import Order
from media_jobs.common.database import PASSING_ERRORS
from media_jobs.events.actors import actor_name
from media_jobs.models import INSTALLATION, Charge, Job
from media_jobs.spending import ledger
from media_jobs.spending.budgets import BudgetExceeded, check_unpriced, warn_if_nearly_spent
from media_jobs.spending.ledger import Billing
from media_jobs.spending.money import ZERO
from media_jobs.spending.pooled import correct_by_attempt
from media_jobs.spending.prices import Quote, is_paid, quotes_for, stored_quote

log = logging.getLogger(__name__)


class Meter:
    """One attempt's spending. With no `number`, that of one chat call for a job that is never saved."""

    def __init__(self, job: Job, number: int | None) -> None:
        self.job, self.number = job, number
        self.quote = quotes_for([job])[0] if number is None else stored_quote(job)
        self.most = self.quote.most if self.quote else ZERO
        self.bills: list[Bill] = []
        self.charged = ZERO
        self.answers = 0
        self.settled = False

    @cached_property
    def row(self) -> QuerySet[Charge]:
        """A call with no job has none until it is sent."""
        return Charge.objects.none() if self.number is None else ledger.charge_of(self.job, self.number)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, SystemExit) and not connection.in_atomic_block:
            connection.close()  # The signal may have arrived in the middle of a query.
        self._settle()

    def render(self, backend: Backend, order: Order, control: Control) -> Rendered:
        """A back end that doesn't itemise is taken to bill for every call that it doesn't turn away."""
        with self.call(order.count) as bill:
            if not backend.itemises:
                billing.note_sending()
            try:
                result = backend.render(order, control)
            except BackendUnavailable:
                if not backend.itemises:
                    billing.note_refused()
                raise
            bill.served, bill.results = bill.served or 1, min(1 + len(result.further), order.count)
            bill.usage = bill.usage or Counter(billing.clean_usage(result.usage))
        return result

    @contextmanager
    def call(self, results: int = 1) -> Iterator[Bill]:
        """Around each call. Once all of the job's results are in, the attempt is settled."""
        bill, began = Bill(self._authorize, results), time.monotonic()
        self.bills.append(bill)
        try:
            with billing.billed_to(bill):
                yield bill
        finally:
            if bill.sent:
                bill.gpu_seconds = time.monotonic() - began
        self.answers += bill.results
        if self.answers >= self.job.payload.get("count", 1):
            self._settle()

    def _authorize(self) -> None:
        try:
            if self.quote is None and getattr(self.job, "any_budget", True) and is_paid(self.job):
                check_unpriced(self.job.series_key, self.job.queue)
            if self.number is None and not self.row:
                self._add_row()
            elif self.charged < self.most:
                ledger.charge_ahead(self.row, self.job, self.number, self.most - self.charged)
            self.charged = max(self.charged, self.most)
        except BudgetExceeded as error:
            if self.number is None:
                raise
            # This becomes the job's `error`, which has no field for a code, and which viewers can read.
            raise BudgetExceeded(f"{error.for_all} ({error.code})", **error.context) from None

    def _add_row(self) -> None:
        with transaction.atomic():
            charge = Charge.objects.create(
                series_key=self.job.series_key,
                requested_by=actor_name(),
                backend=self.job.queue,
                cost=ZERO if self.quote else None,
            )
            row = Charge.objects.filter(pk=charge.pk)
            if self.most:
                ledger.charge_ahead(row, self.job, None, self.most)
        self.row = row

    def _settle(self) -> None:
        """If the database is away, the result still lands. This is tried again, or the row stays unknown."""
        if self.settled:
            return
        try:
            facts: dict[str, Any] = {}
            if usage := self._usage():
                facts["usage"] = usage
            if self.number is None:
                facts["answered"] = bool(self.answers)
            if self.quote and self.most and (self.number or self.charged):
                self._settle_cost(self.quote, facts)
            elif facts:
                self.row.update(**facts)
            self.settled = True
        except PASSING_ERRORS as error:
            if connection.in_atomic_block:
                raise
            log.warning("Could not settle the cost of job %s: %s", self.job.pk, error)
            connection.close()

    def _settle_cost(self, quote: Quote, facts: dict[str, Any]) -> None:
        if self.number and self.bills:
            correct_by_attempt(self.bills[-1], self.job, self.number)
            # What an earlier attempt had sent for is paid for once, and needs no new reservation.
            if not self.charged and any(bill.billable for bill in self.bills):
                self.charged = ledger.take_over(self.job, self.number)
        costs = [quote.cost(bill) for bill in self.bills]
        cost = sum((amount for amount, _ in costs), ZERO)
        billed = [bill for bill in self.bills if bill.billable]
        if not all(known for _, known in costs):
            facts["billing"] = Billing.UNKNOWN
        else:
            facts["billing"] = Billing.BILLED if billed else Billing.NOTHING
        if quote.per_gpu_hour:
            facts["seconds"] = sum(bill.gpu_seconds or 0 for bill in billed)
        unused = self.charged - cost if self.answers < quote.results else ZERO
        ledger.settle(self.row, self.job, self.number, cost=cost, unused=unused, **facts)
        if cost:
            warn_if_nearly_spent([INSTALLATION, self.job.series_key])

    def _usage(self) -> dict[str, int]:
        usage: Counter[str] = Counter()
        for bill in self.bills:
            usage.update(bill.usage)
        return dict(usage)
