"""Who changed what, in an issue or a series."""

from typing import Any, ClassVar

from django.db.models import Q
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.models import Event
from storyboards.api.pagination import NewestEventsFirst
from storyboards.api.serializers.events import EventFilterSerializer, EventSerializer
from storyboards.api.views.base import View, lists
from storyboards.feed.cursors import Snapshot, probe
from storyboards.models import Issue, Series
from storyboards.records.lookups import find, titles_of


class _EventsOf(View):
    model: ClassVar[type[Issue | Series]]
    pagination_class = NewestEventsFirst

    @lists(EventSerializer, EventFilterSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """Newest first. The log of a deleted issue or series can still be read."""
        record = find(self.model, self.reach(self.model), deleted_too=True)
        filters: dict[str, Any] = self.query(EventFilterSerializer)
        since, without = filters.pop("since"), filters.pop("without")
        events = Event.objects.filter(**filters, **{f"{self.model._meta.model_name}_key": record.pk})
        for name in filter(None, without.split(",")):
            events = events.exclude(Q(action=name) | Q(action__startswith=f"{name}."))
        # Ids can't be followed, since a slow commit may add a low one. Snapshots can, as in the feed.
        now, _ = probe([], None)
        if since and (old := Snapshot.parse(since, name="checkpoint")).horizon <= now.horizon:
            events = events.filter(old.news_until(now))
        page: Any = self.paginate_queryset(events)
        context = {"titles": titles_of({event.record_key for event in page if event.record_key})}
        response = self.get_paginated_response(EventSerializer(page, many=True, context=context).data)
        response.data["checkpoint"] = now.text
        return response


class IssueEventsView(_EventsOf):
    model = Issue


class SeriesEventsView(_EventsOf):
    model = Series
