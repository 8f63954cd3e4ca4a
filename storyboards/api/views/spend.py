"""What was spent, for editors and owners. The installation's figures, and prices, are for admins."""

from uuid import UUID

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.models import INSTALLATION
from media_jobs.spending import policies
from media_jobs.spending.budgets import standing
from media_jobs.spending.money import parse_month
from storyboards.api.downloads import AnyAccept
from storyboards.api.serializers.spend import (
    BudgetSerializer,
    DefaultPriceSerializer,
    MonthSerializer,
    SpendReportSerializer,
    StandingSerializer,
)
from storyboards.api.views.admins import AdminView
from storyboards.api.views.base import View
from storyboards.exporters.spend import ledger_csv, spend_report
from storyboards.models import Role, Series
from storyboards.records.lookups import find


class _OfSeries(View):
    def scope(self) -> UUID | None:
        """A deleted series still has its spending."""
        series_id = self.reach(Series, Role.EDITOR)
        return find(Series, series_id, deleted_too=True).pk


class _OfInstallation(AdminView, _OfSeries):
    def scope(self) -> None:
        return None


class SeriesSpendView(_OfSeries):
    serializer_class = StandingSerializer

    def get(self, request: Request, pk: str = "") -> Response:
        """This month's figures. Not for viewers."""
        return Response(StandingSerializer(standing(self.scope() or INSTALLATION)).data)


class SeriesReportView(_OfSeries):
    serializer_class = SpendReportSerializer

    @extend_schema(parameters=[MonthSerializer])
    def get(self, request: Request, pk: str = "") -> Response:
        """A month's spending by series, person and preset, and that of the months before. Not for viewers."""
        report = spend_report(self.scope(), parse_month(self.query(MonthSerializer)["month"]))
        return Response(SpendReportSerializer(report).data)


class SeriesLedgerView(_OfSeries):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[MonthSerializer], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, pk: str = "") -> HttpResponseBase:
        """A row for each attempt and chat call, as CSV. Not for viewers."""
        series_id, asked = self.scope(), self.query(MonthSerializer)["month"]
        month = None if asked == "all" else parse_month(asked)
        name = f"spend-{month:%Y-%m}.csv" if month else "spend.csv"
        headers = {
            "Content-Disposition": str(content_disposition_header(True, name)),
            "Cache-Control": "no-store",
        }
        return StreamingHttpResponse(ledger_csv(series_id, month), "text/csv; charset=utf-8", headers=headers)


class SpendView(_OfInstallation, SeriesSpendView):
    @extend_schema(request=BudgetSerializer)
    def patch(self, request: Request) -> Response:
        """Set or remove the installation's monthly budget."""
        policies.set_budget(series_id=None, amount=self.body(BudgetSerializer)["monthly_budget"])
        return self.get(request)


class ReportView(_OfInstallation, SeriesReportView):
    pass


class LedgerView(_OfInstallation, SeriesLedgerView):
    pass


class DefaultPriceViewSet(ViewSetMixin, AdminView):
    serializer_class = DefaultPriceSerializer

    def list(self, request: Request) -> Response:
        """One for each back end, with nulls where it has no price."""
        return self.show_list(DefaultPriceSerializer, policies.default_prices().values())

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(DefaultPriceSerializer(policies.find_default_price(pk)).data)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the units that are named. Queued jobs keep the prices that they have."""
        changes = self.body(DefaultPriceSerializer, partial=True)
        return Response(DefaultPriceSerializer(policies.set_default_price(backend=pk, changes=changes)).data)
