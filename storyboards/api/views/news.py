"""What is new for whoever asks."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards.api.pagination import NewestNewsFirst
from storyboards.api.serializers.news import NewsFilterSerializer, NewsSerializer, SeenSerializer, describe
from storyboards.api.views.base import View, lists
from storyboards.feed.news import mark_seen, news_for


class NewsView(View):
    pagination_class = NewestNewsFirst

    @lists(NewsSerializer, NewsFilterSerializer)
    def get(self, request: Request) -> Response:
        """Newest first: the replies, mentions, retakes and finished batches that you have not seen."""
        page = self.paginate_queryset(news_for(self.user, **self.query(NewsFilterSerializer))) or []
        return self.get_paginated_response(NewsSerializer(describe(page), many=True).data)


class SeenView(View):
    @extend_schema(request=SeenSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mark these as seen by you."""
        mark_seen(user=self.user, event_ids=self.body(SeenSerializer)["ids"])
        return Response(status=204)
