"""Amounts are decimals in one currency, and months are those of UTC."""

import re
from datetime import UTC, date, datetime
from decimal import ROUND_UP, Decimal

from django.conf import settings

from media_jobs.common.errors import Invalid

ZERO = Decimal(0)


def rounded(amount: Decimal) -> Decimal:
    """To the ledger's six places. Upwards, so that many small calls can't add up to nothing."""
    return amount.quantize(Decimal("0.000001"), ROUND_UP)


def as_text(amount: Decimal) -> str:
    """With at least two places, and no more than it needs: 12.50, 0.0004."""
    whole, _, places = f"{amount:.6f}".partition(".")
    return f"{whole}.{places.rstrip('0'):0<2}"


def in_words(amount: Decimal) -> str:
    return f"{as_text(amount)} {settings.SHOTLOCK_CURRENCY}"


def month_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date().replace(day=1)


def start_of(month: date) -> datetime:
    return datetime(month.year, month.month, 1, tzinfo=UTC)


def add_months(month: date, count: int) -> date:
    year, index = divmod(month.year * 12 + month.month - 1 + count, 12)
    return date(year, index + 1, 1)


def parse_month(text: str) -> date:
    """As in 2026-12. Blank for this one."""
    if not text:
        return month_of(datetime.now(UTC))
    if not re.fullmatch(r"2[0-9]{3}-(0[1-9]|1[0-2])", text):
        raise Invalid("month: give a year and a month, such as 2026-12.")
    return date.fromisoformat(f"{text}-01")
