"""Prices, budgets and reports."""

from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from media_jobs.models import PRICE_FIELDS, DefaultPrice
from media_jobs.spending.budgets import budget_of
from media_jobs.spending.reports import Line
from storyboards.api.serializers.amounts import Amount, Currency
from storyboards.api.serializers.records import SeriesSerializer


class BudgetSerializer(serializers.Serializer[Any]):
    monthly_budget = Amount(allow_null=True, help_text="Null removes it.")


class SeriesWithBudgetSerializer(SeriesSerializer):
    monthly_budget = Amount(
        allow_null=True, required=False, help_text="Only an admin changes it, and a viewer doesn't get it."
    )

    class Meta(SeriesSerializer.Meta):
        fields = [*SeriesSerializer.Meta.fields, "monthly_budget"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        instance.monthly_budget = budget_of(instance.pk)
        return super().to_representation(instance)


@extend_schema_field({"type": "string", "pattern": r"^\d{4}-\d{2}$"})
class _Month(serializers.DateField):
    """The schema's `date` format would promise a day too."""


class _OfAMonth(serializers.Serializer[Any]):
    month = _Month(format="%Y-%m", help_text="In UTC, such as 2026-12.")
    currency = Currency()


class StandingSerializer(_OfAMonth):
    spent = Amount()
    reserved = Amount(help_text="For work that is queued or under way.")
    budget = Amount(allow_null=True)


class SpendLineSerializer(serializers.Serializer[Line]):
    key = serializers.SerializerMethodField(
        help_text="A month, a series' id, a user's name or a preset's id. Null for a command, or no preset."
    )
    name = serializers.CharField()
    spent = Amount()
    completed = Amount()
    canceled = Amount()
    failed = Amount()
    unknown = Amount(help_text="The part of `spent` that may not have been billed.")
    attempts = serializers.IntegerField()
    unpriced = serializers.IntegerField(help_text="Attempts that had no price.")
    gpu_seconds = serializers.FloatField()

    def get_key(self, line: Line) -> str | None:
        return f"{line.key:%Y-%m}" if isinstance(line.key, date) else line.key and str(line.key)


class SpendReportSerializer(_OfAMonth):
    total = SpendLineSerializer()
    by_month = SpendLineSerializer(many=True, help_text="That month and the 11 before it, oldest first.")
    by_series = SpendLineSerializer(many=True)
    by_person = SpendLineSerializer(many=True)
    by_preset = SpendLineSerializer(many=True)


class MonthSerializer(serializers.Serializer[Any]):
    month = serializers.CharField(
        default="", allow_blank=True, help_text="Such as 2026-12. This one by default. A CSV takes `all`."
    )


class DefaultPriceSerializer(serializers.ModelSerializer[DefaultPrice]):
    """For a back end's work that no preset prices. The chat server's are those of `refinements`."""

    class Meta:
        model = DefaultPrice
        fields = ["backend", *PRICE_FIELDS]
        read_only_fields = ["backend"]
