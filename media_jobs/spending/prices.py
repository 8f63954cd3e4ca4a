"""What a job will cost: by its preset's prices, or else by its back end's."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import msgspec

from media_jobs.backends import get_backend
from media_jobs.backends.billing import Bill
from media_jobs.backends.orders import Value
from media_jobs.models import DefaultPrice, Job, Kind, Preset, Priced
from media_jobs.spending.money import ZERO, rounded

MILLION, HOUR = 1_000_000, 3600


class Quote(Value, frozen=True):
    """The prices that a job was queued at, stored as `Job.price`."""

    #: The fixed cost of each result: a picture, a whole video, a reading, or a chat answer.
    each: Decimal = ZERO
    results: int = 1
    per_million_input_tokens: Decimal = ZERO
    per_million_output_tokens: Decimal = ZERO
    per_gpu_hour: Decimal = ZERO
    #: Stands for those three, for each result, until they have been measured.
    ceiling: Decimal = ZERO
    #: Of a reading. That takes a request for each line, and costs the share of `each` that was spoken.
    characters: int = 0

    @property
    def most(self) -> Decimal:
        """What one attempt reserves."""
        return (self.each + self.ceiling) * self.results

    def cost(self, bill: Bill) -> tuple[Decimal, bool]:
        """What one call cost, and whether that is known for sure."""
        if not bill.billable:
            return ZERO, True
        measured = self._measured(bill)
        results = self._share(bill) if self.characters else bill.billable * bill.results
        metered = self.ceiling * results if measured is None else measured
        return rounded(self.each * results + metered), measured is not None and not bill.in_doubt

    def _share(self, bill: Bill) -> Decimal:
        spoken = self.characters if bill.in_doubt else bill.usage.get("characters", self.characters)
        return Decimal(min(spoken, self.characters)) / self.characters

    def _measured(self, bill: Bill) -> Decimal | None:
        cost = ZERO
        for name, rate in (
            ("input_tokens", self.per_million_input_tokens),
            ("output_tokens", self.per_million_output_tokens),
        ):
            if rate and (bill.in_doubt or name not in bill.usage):
                return None
            cost += rate * bill.usage[name] / MILLION
        if self.per_gpu_hour:
            if bill.gpu_seconds is None:
                return None
            cost += self.per_gpu_hour * Decimal(f"{bill.gpu_seconds:.3f}") / HOUR
        return rounded(cost)


def cost_of(jobs: Sequence[Job]) -> Decimal:
    """What these jobs reserved, or if unsaved would reserve. Work with no price counts as nothing."""
    unsaved = [job for job in jobs if job._state.adding]
    return total([*quotes_for(unsaved), *(stored_quote(job) for job in jobs if not job._state.adding)])


def total(quotes: Iterable[Quote | None]) -> Decimal:
    return sum((quote.most for quote in quotes if quote), ZERO)


def quotes_for(jobs: Sequence[Job]) -> list[Quote | None]:
    """One for each job, or None where no price applies to it."""
    presets = Preset.objects.defer("workflow", "start_workflow")
    by_preset = presets.in_bulk({job.preset_id for job in jobs if job.preset_id})
    by_backend = DefaultPrice.objects.in_bulk({job.queue for job in jobs})
    return [
        _quote(job, by_preset.get(job.preset_id)) or _quote(job, by_backend.get(job.queue)) for job in jobs
    ]


def stored_quote(job: Job) -> Quote | None:
    return None if job.price is None else msgspec.convert(job.price, Quote)


def is_paid(job: Job) -> bool:
    """Whether someone may send a bill for it, so that a budget can't let it through without a price."""
    return job.kind == Kind.REFINEMENT or (job.kind != Kind.EXPORT and get_backend(job.queue).paid)


def _quote(job: Job, prices: Priced | None) -> Quote | None:
    if prices is None:
        return None
    each, characters = prices.price, 0
    if job.kind == Kind.VIDEO:
        each = prices.price_per_second and rounded(prices.price_per_second * _seconds(job.payload["layout"]))
    elif job.kind == Kind.AUDIO:
        characters = sum(len(line["text"]) for line in job.payload["layout"]["lines"])
        if (rate := prices.price_per_million_characters) is not None:
            each = (each or ZERO) + rounded(rate * characters / MILLION)
    rates = (
        prices.price_per_million_input_tokens,
        prices.price_per_million_output_tokens,
        prices.price_per_gpu_hour,
    )
    if each is None and rates == (None, None, None):
        return None
    return Quote(
        each=each or ZERO,
        results=job.payload.get("count", 1),
        per_million_input_tokens=rates[0] or ZERO,
        per_million_output_tokens=rates[1] or ZERO,
        per_gpu_hour=rates[2] or ZERO,
        ceiling=(any(rates) and prices.ceiling) or ZERO,
        characters=characters,
    )


def _seconds(reel: dict[str, Any]) -> Decimal:
    frames, seconds = reel["frame_rate"]
    return Decimal(sum(cut["frames"] for cut in reel["cuts"]) * seconds) / Decimal(frames)
