"""Template filters for the Spend page."""

from decimal import Decimal

from django import template

register = template.Library()


@register.filter
def money(amount: Decimal) -> str:
    """To the cent, unless that would show a cost as nothing."""
    return f"{amount.normalize():f}" if 0 < amount < Decimal("0.01") else f"{amount:,.2f}"


@register.filter
def hours(seconds: float) -> str:
    return f"{seconds / 3600:,.2f}" if seconds else "–"
