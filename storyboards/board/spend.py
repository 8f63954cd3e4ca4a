"""The Spend page of a series, and of the installation. It needs no script."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from media_jobs.common.errors import Invalid
from media_jobs.models import INSTALLATION
from media_jobs.spending.budgets import Standing, is_nearly_spent, standing
from media_jobs.spending.money import add_months, as_text, parse_month
from media_jobs.spending.policies import set_budget
from media_jobs.spending.reports import Line
from storyboards.accounts import access
from storyboards.board.pages import SERIES_TABS
from storyboards.exporters.spend import spend_report
from storyboards.models import Role, Series


@dataclass(frozen=True)
class Bar:
    """A month of the chart. Heights are percentages of the tallest."""

    line: Line
    top: float
    wasted: float


@login_required
def spend(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    series = get_object_or_404(access.visible(request.user, Series.objects.all()), pk=pk) if pk else None
    is_admin = request.user.is_superuser
    if not is_admin and (
        not pk or request.method == "POST" or access.role_in(request.user, pk) == Role.VIEWER
    ):
        raise PermissionDenied
    try:
        month = parse_month(request.GET.get("month", ""))
    except Invalid:
        raise Http404 from None
    refusal = ""
    if request.method == "POST":
        try:
            set_budget(series_id=pk, amount=request.POST.get("monthly_budget", "").strip() or None)
            return redirect(request.path)
        except Invalid as error:
            refusal = " ".join(error.context["fields"]["monthly_budget"])
    context = _context(pk, month) | {"series": series, "tabs": SERIES_TABS, "refusal": refusal}
    return render(request, "board/spend.html", context, status=400 if refusal else 200)


def _context(series_id: UUID | None, month: date) -> dict[str, Any]:
    now, report = standing(series_id or INSTALLATION), spend_report(series_id, month)
    tallest = max(line.spent for line in report.by_month)
    tables = [
        ("Series", report.by_series, "Unknown"),
        ("Person", report.by_person, "A command"),
        ("Preset", report.by_preset, "No preset"),
    ]
    return {
        "currency": settings.SHOTLOCK_CURRENCY,
        "now": now,
        "budget_text": "" if now.budget is None else as_text(now.budget),
        **_gauge(now),
        "report": report,
        "bars": [
            Bar(line, _share(line.spent, tallest), _share(line.wasted, tallest)) for line in report.by_month
        ],
        "tables": tables[1:] if series_id else tables,
        "earlier": add_months(month, -1),
        "later": add_months(month, 1) if month < now.month else None,
        "csv": reverse("api:series-ledger", args=[series_id]) if series_id else reverse("api:ledger"),
    }


def _gauge(now: Standing) -> dict[str, Any]:
    if now.budget is None:
        return {}
    return {
        "left": max(now.budget - now.spent - now.reserved, Decimal(0)),
        "spent_share": _share(now.spent, now.budget),
        "taken_share": _share(now.spent + now.reserved, now.budget),
        "nearly_spent": is_nearly_spent(now),
    }


def _share(part: Decimal, whole: Decimal) -> float:
    return round(min(float(part / whole), 1) * 100, 1) if whole else 0
