"""Default prices, budgets and the ledger."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from media_jobs.common.errors import Conflict
from media_jobs.models import INSTALLATION, PRICE_FIELDS, Budget, Charge, DefaultPrice
from media_jobs.spending import policies
from media_jobs.spending.budgets import budget_of, standing
from media_jobs.spending.money import in_words
from media_jobs.spending.reports import Outcome, with_outcomes
from storyboards.admin.base import ReadOnlyAdmin, ServiceAdmin
from storyboards.admin.forms import ServiceForm
from storyboards.admin.menus import RecordMenu
from storyboards.models import Series

WHOLE = "The whole installation"


def _series_name(field: str) -> Subquery:
    return Subquery(Series.objects.filter(pk=OuterRef(field)).values("name"))


def _backends() -> list[tuple[str, str]]:
    unpriced = (name for name, prices in policies.default_prices().items() if prices._state.adding)
    return [(name, f"{name} (the chat server)" if name == DefaultPrice.CHAT else name) for name in unpriced]


def _scopes() -> list[tuple[str, str]]:
    series = Series.objects.live().order_by("name").values_list("pk", "name")
    return [(str(key), name) for key, name in [(INSTALLATION, WHOLE), *series]]


@admin.register(DefaultPrice)
class DefaultPriceAdmin(ServiceAdmin):
    list_display = ("backend", *PRICE_FIELDS)
    fields = ("backend", *PRICE_FIELDS, "seen_values")
    ordering = ("backend",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("backend",) if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "backend":
            return forms.ChoiceField(label="Back end", choices=_backends)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: DefaultPrice, form: ServiceForm, change: bool) -> None:
        changes = {name: form.cleaned_data[name] for name in PRICE_FIELDS if name in form.changed_data}
        policies.set_default_price(backend=obj.backend, changes=changes)

    def delete_model(self, request: HttpRequest, obj: DefaultPrice) -> None:
        policies.set_default_price(backend=obj.backend, changes=dict.fromkeys(PRICE_FIELDS))


@admin.register(Budget)
class BudgetAdmin(ServiceAdmin):
    list_display = ("applies_to", "monthly_budget", "this_month")
    ordering = ("key",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Budget]:
        return Budget.objects.annotate(name=_series_name("key")).order_by("key")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ("applies_to", "amount", "this_month", "seen_values") if obj else ("key", "amount")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("applies_to", "this_month") if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "key":
            return forms.TypedChoiceField(label="Applies to", choices=_scopes, coerce=UUID, widget=RecordMenu)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Budget, form: ServiceForm, change: bool) -> None:
        if not change and budget_of(obj.key) is not None:
            raise Conflict("That has a budget already. Change it from the list.")
        if "amount" in form.changed_data:
            policies.set_budget(series_id=obj.series_id, amount=obj.amount)

    def delete_model(self, request: HttpRequest, obj: Budget) -> None:
        policies.set_budget(series_id=obj.series_id, amount=None)

    def applies_to(self, budget: Any) -> str:
        return budget.name or WHOLE

    @admin.display(ordering="amount")
    def monthly_budget(self, budget: Budget) -> str:
        return in_words(budget.amount)

    def this_month(self, budget: Budget) -> str:
        now = standing(budget.key)
        page = reverse("series-spend", args=[budget.key]) if budget.series_id else reverse("spend")
        return format_html(
            '<a href="{}">{} spent, {} reserved</a>', page, in_words(now.spent), in_words(now.reserved)
        )


class _OutcomeFilter(admin.SimpleListFilter):
    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Outcome.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(outcome=self.value()) if self.value() else queryset


@admin.register(Charge)
class ChargeAdmin(ReadOnlyAdmin):
    list_display = ("at", "series", "requested_by", "preset", "backend", "outcome", "amount", "billing")
    list_filter = (_OutcomeFilter, "billing", "at")
    search_fields = ("=requested_by", "=backend", "=series_key", "=attempt__job__id")
    search_help_text = "A user's name, a back end, or the id of a series or job."
    fields = (*list_display, "job", "server", "gpu_seconds", "usage")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Charge]:
        rows: QuerySet[Charge] = Charge.objects.select_related("preset").defer(
            "preset__workflow", "preset__start_workflow"
        )
        rows = with_outcomes(rows).annotate(name=_series_name("series_key"))
        return rows.order_by("-pk")

    def series(self, charge: Any) -> Any:
        return charge.name

    def outcome(self, charge: Any) -> Any:
        return charge.outcome

    @admin.display(description="cost", ordering="cost")
    def amount(self, charge: Charge) -> str:
        return "No price" if charge.cost is None else in_words(charge.cost)

    def job(self, charge: Charge) -> str | None:
        if charge.attempt is None:
            return None
        page = reverse("admin:media_jobs_job_change", args=[charge.attempt.job_id])
        return format_html('<a href="{}">{}</a>', page, charge.attempt)

    def server(self, charge: Charge) -> Any:
        return (charge.attempt and charge.attempt.server) or "–"

    @admin.display(description="GPU seconds")
    def gpu_seconds(self, charge: Any) -> str:
        return "–" if charge.gpu_time is None else f"{charge.gpu_time:.1f}"
