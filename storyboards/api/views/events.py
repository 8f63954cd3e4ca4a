"""Who changed what, in an issue or a series."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.db.models import Q, QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.models import Event
from storyboards.accounts.access import role_in
from storyboards.api.pagination import NewestEventsFirst, NewestTransactionsFirst
from storyboards.api.serializers.events import (
    ActivitySerializer,
    EventFilterSerializer,
    EventSerializer,
    SinceSerializer,
)
from storyboards.api.views.base import View, lists
from storyboards.feed.activity import count_actions, headlines
from storyboards.feed.cursors import Snapshot, probe
from storyboards.models import Issue, Role, Series
from storyboards.records.lookups import find, titles_of


class _LogOf(View):
    model: ClassVar[type[Issue | Series]]
    role: Role | None
    checkpoint: str

    def log(self) -> QuerySet[Event]:
        """The events that the user may read. The log of a deleted issue or series can still be read."""
        record = find(self.model, self.reach(self.model), deleted_too=True)
        self.role = role_in(self.user, record.series_id if isinstance(record, Issue) else record.pk)
        events = Event.objects.filter(**{f"{self.model._meta.model_name}_key": record.pk})
        return events if self.role == Role.OWNER else events.exclude(action__startswith="invitation.")

    def newer(self, events: QuerySet[Event], since: str) -> QuerySet[Event]:
        """Ids can't be followed, since a slow commit may add a low one. Snapshots can, as in the feed."""
        now, _ = probe([], None)
        self.checkpoint = now.text
        if since and (old := Snapshot.parse(since, name="checkpoint")).horizon <= now.horizon:
            return events.filter(old.news_until(now))
        return events

    def answer(self, serializer: type[EventSerializer], page: Sequence[Event], **context: Any) -> Response:
        context["titles"] = titles_of({event.record_key for event in page if event.record_key})
        context["hides_errors"] = self.role not in (Role.EDITOR, Role.OWNER)
        response = self.get_paginated_response(serializer(page, many=True, context=context).data)  # type: ignore[arg-type]
        response.data["checkpoint"] = self.checkpoint
        return response


class _EventsOf(_LogOf):
    pagination_class = NewestEventsFirst

    @lists(EventSerializer, EventFilterSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Newest first. The log of a deleted issue or series can still be read."""
        events, filters = self.log(), self.query(EventFilterSerializer)
        since, without = filters.pop("since"), filters.pop("without")
        for name in filter(None, without.split(",")):
            events = events.exclude(Q(action=name) | Q(action__startswith=f"{name}."))
        page = self.paginate_queryset(self.newer(events.filter(**filters), since)) or []
        return self.answer(EventSerializer, page)


class IssueEventsView(_EventsOf):
    model = Issue


class SeriesEventsView(_EventsOf):
    model = Series


class IssueActivityView(_LogOf):
    model = Issue
    pagination_class = NewestTransactionsFirst

    @lists(ActivitySerializer, SinceSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Newest first, one event for all that a request did. Jobs and their results are left out."""
        events = self.log()
        page = self.paginate_queryset(headlines(self.newer(events, **self.query(SinceSerializer)))) or []
        counts = count_actions(events, [event.transaction_at for event in page])
        return self.answer(ActivitySerializer, page, counts=counts)
