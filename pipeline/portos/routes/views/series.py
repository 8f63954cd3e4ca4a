from rest_framework.request import Request
from rest_framework.response import Response

from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import public_id
from pipeline.portos.routes.shapes.series import read_all_series, read_season_shape, read_series, series_shape
from pipeline.portos.routes.views.base import PortosView, tagged
from pipeline.portos.routes.writes.series import (
    add_season,
    add_series,
    patch_season,
    patch_series,
    remove_season,
)
from storyboards.accounts import access
from storyboards.accounts.permissions import authorize_new_series
from storyboards.models import Role, Series
from storyboards.records.deletion import delete


class SeriesList(PortosView):
    def get(self, request: Request) -> Response:
        rows = access.visible(self.user, Series.objects.live().order_by("-updated_at"))
        return Response([series_shape(whole) for whole in read_all_series(rows)])

    def post(self, request: Request) -> Response:
        authorize_new_series(self.user)
        whole = add_series(self.user, self.sent(later=bodies.SeriesBody))
        return tagged(series_shape(whole), whole.tag, 201)


class SeriesDetail(PortosView):
    def get(self, request: Request, **path: str) -> Response:
        whole = read_series(self.series().pk)
        return tagged(series_shape(whole), whole.tag)

    def patch(self, request: Request, **path: str) -> Response:
        whole = patch_series(self.series().pk, self.sent(later=bodies.SeriesBody), if_match=self.if_match)
        return tagged(series_shape(whole), whole.tag)

    def delete(self, request: Request, **path: str) -> Response:
        series = self.series(Role.OWNER)
        delete(Series, series.pk)
        return Response({"id": public_id(series)})


class SeasonList(PortosView):
    def get(self, request: Request, **path: str) -> Response:
        return Response(series_shape(read_series(self.series().pk))["seasons"])

    def post(self, request: Request, **path: str) -> Response:
        return Response(
            read_season_shape(add_season(self.series().pk, self.sent(later=bodies.SeasonBody))), 201
        )


class SeasonDetail(PortosView):
    def patch(self, request: Request, **path: str) -> Response:
        season = self.season()
        patch_season(season.pk, self.sent(later=bodies.SeasonBody))
        return Response(read_season_shape(season.pk))

    def delete(self, request: Request, **path: str) -> Response:
        season, heir = self.season(), self.sent(bodies.SeasonDeletion).get("reassignTo")
        count = remove_season(season, heir=heir)
        return Response({"id": public_id(season), "reassignedIssueCount": count, "reassignedTo": heir})
