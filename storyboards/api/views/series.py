"""Series, with their seasons, characters, places, props and members."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from media_jobs.spending.budgets import budget_of
from media_jobs.spending.policies import set_budget
from storyboards.accounts import access
from storyboards.accounts.members import add_member, remove_member, set_role
from storyboards.accounts.permissions import authorize_new_series
from storyboards.accounts.users import find_user
from storyboards.api.serializers.records import (
    CharacterSerializer,
    CostumeSerializer,
    CoverSerializer,
    MemberSerializer,
    PlaceSerializer,
    PropSerializer,
    SeasonSerializer,
    SeriesSerializer,
)
from storyboards.api.serializers.requests import NewCoverSerializer, NewMemberSerializer
from storyboards.api.serializers.spend import SeriesWithBudgetSerializer
from storyboards.api.views.base import RecordViewSet, View, creates, lists
from storyboards.api.views.references import ReferencedViewSet
from storyboards.models import Character, Cover, Member, Place, Prop, Role, Season, Series
from storyboards.prompts.bible import Bible
from storyboards.records.creation import create_canon, create_cover, create_season, create_series
from storyboards.records.editing import edit
from storyboards.records.lookups import find
from storyboards.records.references import create_costume
from storyboards.rendering import reading


class SeriesViewSet(ReferencedViewSet):
    model = Series
    serializer_class = SeriesSerializer
    keeper = Role.OWNER

    @lists(SeriesSerializer)
    def list(self, request: Request) -> Response:
        return self.show_list(
            SeriesSerializer, self.listed(access.visible(self.user, Series.objects.order_by("name")))
        )

    def create(self, request: Request) -> Response:
        """Whoever makes a series owns it. It is 403 for an account that may not start one."""
        authorize_new_series(self.user)
        return self.show(
            SeriesSerializer, create_series(owner=self.user, **self.fields(SeriesSerializer)), 201
        )

    @extend_schema(responses=SeriesWithBudgetSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        series = self._series()
        is_viewer = access.role_in(self.user, series.pk) == Role.VIEWER
        return self.show(SeriesSerializer if is_viewer else SeriesWithBudgetSerializer, series)

    @extend_schema(request=SeriesWithBudgetSerializer, responses=SeriesWithBudgetSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change only the fields that are named. A change of `monthly_budget` is 403 but for an admin."""
        series_id = self.reach(Series)
        changes = self.fields(SeriesWithBudgetSerializer, partial=True)
        revision, current = changes.pop("revision", None), budget_of(series_id)
        budget = changes.pop("monthly_budget", current)
        if budget != current and not self.user.is_superuser:
            raise access.Forbidden("Only an admin may change a budget.")
        with transaction.atomic():
            series = edit(Series, series_id, changes, revision=revision)
            if budget != current:
                set_budget(series_id=series_id, amount=budget)
        return self.show(SeriesWithBudgetSerializer, series)

    def authorize_restore(self) -> None:
        authorize_new_series(self.user)

    @lists(SeasonSerializer)
    @action(["get"], detail=True)
    def seasons(self, request: Request, pk: str) -> Response:
        return self.show_list(SeasonSerializer, self.listed(self._series().seasons.all()))

    @creates(SeasonSerializer)
    @seasons.mapping.post
    def add_season(self, request: Request, pk: str) -> Response:
        season = create_season(series_id=self.reach(Series), **self.fields(SeasonSerializer))
        return self.show(SeasonSerializer, season, 201)

    @lists(CharacterSerializer)
    @action(["get"], detail=True)
    def characters(self, request: Request, pk: str) -> Response:
        return self.show_list(CharacterSerializer, self.listed(self._series().characters.all()))

    @creates(CharacterSerializer)
    @characters.mapping.post
    def add_character(self, request: Request, pk: str) -> Response:
        character = create_canon(Character, series_id=self.reach(Series), **self.fields(CharacterSerializer))
        return self.show(CharacterSerializer, character, 201)

    @lists(PlaceSerializer)
    @action(["get"], detail=True)
    def places(self, request: Request, pk: str) -> Response:
        return self.show_list(PlaceSerializer, self.listed(self._series().places.all()))

    @creates(PlaceSerializer)
    @places.mapping.post
    def add_place(self, request: Request, pk: str) -> Response:
        place = create_canon(Place, series_id=self.reach(Series), **self.fields(PlaceSerializer))
        return self.show(PlaceSerializer, place, 201)

    @lists(PropSerializer)
    @action(["get"], detail=True)
    def props(self, request: Request, pk: str) -> Response:
        return self.show_list(PropSerializer, self.listed(self._series().props.all()))

    @creates(PropSerializer)
    @props.mapping.post
    def add_prop(self, request: Request, pk: str) -> Response:
        prop = create_canon(Prop, series_id=self.reach(Series), **self.fields(PropSerializer))
        return self.show(PropSerializer, prop, 201)

    @extend_schema(responses=MemberSerializer(many=True))
    @action(["get"], detail=True)
    def members(self, request: Request, pk: str) -> Response:
        members = self._series().members.select_related("user").order_by("user__username")
        return self.show_list(MemberSerializer, members)

    @creates(MemberSerializer, NewMemberSerializer)
    @members.mapping.post
    def add_member(self, request: Request, pk: str) -> Response:
        """Add an existing user, or change their role. For owners."""
        series_id = self.reach(Series, Role.OWNER)
        body = self.body(NewMemberSerializer)
        service = add_member if body["only_new"] else set_role
        member = service(series_id=series_id, user=find_user(body["username"]), role=body["role"])
        return Response(MemberSerializer(member).data, 201)

    def _series(self) -> Series:
        return find(Series, self.reach(Series))


class SeasonViewSet(RecordViewSet):
    model = Season
    serializer_class = SeasonSerializer

    @lists(CoverSerializer)
    @action(["get"], detail=True)
    def covers(self, request: Request, pk: str) -> Response:
        season = find(Season, self.reach(Season))
        covers = self.listed(reading.targets(Cover).filter(season=season))
        return self.show_list(CoverSerializer, covers, Bible(season.series))

    @creates(CoverSerializer, NewCoverSerializer)
    @covers.mapping.post
    def add_cover(self, request: Request, pk: str) -> Response:
        cover = create_cover(Season, self.reach(Season), **self.fields(NewCoverSerializer))
        return self.show(CoverSerializer, cover, 201)


class CharacterViewSet(ReferencedViewSet):
    model = Character
    serializer_class = CharacterSerializer

    @lists(CostumeSerializer)
    @action(["get"], detail=True)
    def costumes(self, request: Request, pk: str) -> Response:
        character = find(Character, self.reach(Character))
        return self.show_list(CostumeSerializer, self.listed(character.costumes.all()))

    @creates(CostumeSerializer)
    @costumes.mapping.post
    def add_costume(self, request: Request, pk: str) -> Response:
        costume = create_costume(character_id=self.reach(Character), **self.fields(CostumeSerializer))
        return self.show(CostumeSerializer, costume, 201)


class PlaceViewSet(ReferencedViewSet):
    model = Place
    serializer_class = PlaceSerializer


class MemberViewSet(ViewSetMixin, View):
    serializer_class = MemberSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(MemberSerializer(self._member(Role.VIEWER)).data)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change their role. For owners. It is 409 if the series would be left with no owner."""
        member = self._member(Role.OWNER)
        role = self.body(MemberSerializer, partial=True).get("role", member.role)
        return Response(
            MemberSerializer(set_role(series_id=member.series_id, user=member.user, role=role)).data
        )

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove them from the series. For owners. It is 409 if it would be left with no owner."""
        member = self._member(Role.OWNER)
        remove_member(series_id=member.series_id, user=member.user)
        return Response(status=204)

    def _member(self, role: Role) -> Member:
        missing = NotFound(f"There is no member {self.kwargs['pk']}.")
        member = Member.objects.select_related("user").filter(pk=self.path_id(missing)).first()
        if member is None:
            raise missing
        access.authorize_series(self.user, member.series_id, role, missing=missing)
        return member
