"""Amounts are decimals in one currency, and months are those of UTC."""

from datetime import UTC, date, datetime
from decimal import ROUND_UP, Decimal

from django.conf import settings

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
