"""An admin's writes: default prices and monthly budgets.

Their events name no series, since every member can read a series' events, and these hold amounts.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Model

from media_jobs.common.errors import Invalid, NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event
from media_jobs.models import INSTALLATION, PRICE_FIELDS, Budget, DefaultPrice
from media_jobs.spending.budgets import is_nearly_spent, standing, warn_if_nearly_spent
from media_jobs.spending.money import as_text


def default_prices() -> dict[str, DefaultPrice]:
    """By back end. One that has no price gets an unsaved, blank row."""
    names = [*settings.SHOTLOCK_BACKENDS, DefaultPrice.CHAT]
    return {name: DefaultPrice(backend=name) for name in names} | DefaultPrice.objects.in_bulk()


def find_default_price(backend: str) -> DefaultPrice:
    known = default_prices()
    if backend not in known:
        raise NotFound(f"There is no back end called {backend!r}. Choose from: {', '.join(known)}.")
    return known[backend]


@attributed
@transaction.atomic
def set_default_price(*, backend: str, changes: Mapping[str, Any], actor: Actor = None) -> DefaultPrice:
    """Change the units that are named. None removes one. Queued jobs keep the prices that they have."""
    find_default_price(backend)
    if unknown := set(changes) - set(PRICE_FIELDS):
        raise Invalid(f"Prices have no {', '.join(sorted(unknown))}.")
    prices, _ = DefaultPrice.objects.select_for_update().get_or_create(pk=backend)
    before = _shown(prices)
    for name, value in changes.items():
        setattr(prices, name, value)
    _validate(prices)
    after = _shown(prices)
    if any(after.values()):
        prices.save()
    else:  # With no row, its jobs take the quick path again.
        DefaultPrice.objects.filter(pk=backend).delete()
    if changed := [name for name in PRICE_FIELDS if before[name] != after[name]]:
        old, new = ({name: side[name] for name in changed} for side in (before, after))
        add_event("price.set", before=old, after={"backend": backend} | new)
    return prices


@attributed
@transaction.atomic
def set_budget(*, series_id: UUID | None, amount: Decimal | str | None, actor: Actor = None) -> None:
    """Set a series' monthly budget, or with no series the installation's. No amount removes it."""
    key = series_id or INSTALLATION
    row = Budget.objects.filter(key=key)
    if amount is None:
        before, after = row.select_for_update().values_list("amount", flat=True).first(), None
        row.delete()
    else:
        asked = Budget(key=key, amount=amount)
        _validate(asked)
        after = asked.amount
        budget, created = Budget.objects.select_for_update().get_or_create(
            key=key, defaults={"amount": after}
        )
        before = None if created else budget.amount
        row.update(amount=after)
        if is_nearly_spent(standing(key)):
            warn_if_nearly_spent([key])
        else:  # It has been raised, so it is worth a warning of its own.
            row.update(warned_in=None)
    if before != after:
        old, new = ({"monthly_budget": _text(side)} for side in (before, after))
        add_event("budget.set", target_key=series_id, before=old, after=new)


def _validate(row: Model) -> None:
    try:
        row.clean_fields()
        row.clean()
    except ValidationError as error:
        fields = {
            name.replace("amount", "monthly_budget"): texts for name, texts in error.message_dict.items()
        }
        message = " ".join(f"{name}: {' '.join(texts)}" for name, texts in fields.items())
        raise Invalid(message, fields=fields) from None


def _shown(prices: DefaultPrice) -> dict[str, str | None]:
    return {name: _text(getattr(prices, name)) for name in PRICE_FIELDS}


def _text(amount: Decimal | None) -> str | None:
    return None if amount is None else as_text(amount)
