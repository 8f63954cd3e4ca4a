"""Amounts are decimal strings, and no viewer is shown one."""

from decimal import Decimal
from typing import Any

from django.conf import settings
from rest_framework import serializers

from media_jobs.spending.money import as_text


class Amount(serializers.DecimalField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_digits=18, decimal_places=6, min_value=Decimal(0), **options)

    def to_representation(self, value: Any) -> str:
        return as_text(value)


class Currency(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(read_only=True, source="*", help_text="The label of all amounts, such as USD.")

    def to_representation(self, value: Any) -> str:
        return str(settings.SHOTLOCK_CURRENCY)
