"""Comments. Any member may write one."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from storyboards.accounts import access
from storyboards.api.pagination import NewestFirst
from storyboards.api.serializers.comments import (
    CommentChangeSerializer,
    CommentFilterSerializer,
    CommentSerializer,
    NewCommentSerializer,
    NoteRenderSerializer,
)
from storyboards.api.views.base import RecordViewSet, View, lists, queues
from storyboards.models import Comment, Issue, Role
from storyboards.records.lookups import find
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.takes import surface_of
from storyboards.review.comments import add_comment, delete_comment, edit_comment, resolve_comment
from storyboards.review.comments_notes import render_with_note
from storyboards.review.comments_threads import comments_on, deleted, find_comment, no_comment

_KEY = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A repeat answers with the same comment."
)


class _Listing(View):
    def show_comments(self, rows: Any) -> Response:
        if (resolved := self.query(CommentFilterSerializer)["resolved"]) is not None:
            is_open = Q(resolved_at=None, parent__resolved_at=None)
            rows = rows.filter(~is_open if resolved else is_open)
        rows = rows.select_related("slot", "parent").prefetch_related("mentions")
        return self.show_list(CommentSerializer, rows)


class CommentableViewSet(_Listing, RecordViewSet):
    @lists(CommentSerializer, CommentFilterSerializer)
    @action(["get"], detail=True)
    def comments(self, request: Request, pk: str) -> Response:
        """Its comments and their replies, oldest first."""
        return self.show_comments(comments_on(find(self.model, self.reach(self.model)).pk))

    @extend_schema(request=NewCommentSerializer, parameters=[_KEY], responses={201: CommentSerializer})
    @comments.mapping.post
    def add_comment(self, request: Request, pk: str) -> Response:
        """Comment on it, or reply. Viewers may too."""
        target_id, body = self.reach(self.model, Role.VIEWER), self.body(NewCommentSerializer)
        body["internal"] = body["internal"] is not False
        comment = add_comment(
            self.model, target_id, by=self.user, idempotency_key=self.idempotency_key, **body
        )
        return Response(CommentSerializer(comment, context={"request": request}).data, 201)


class IssueCommentsView(_Listing):
    pagination_class = NewestFirst

    @lists(CommentSerializer, CommentFilterSerializer)
    def get(self, request: Request, pk: str) -> Response:
        """The comments on all that is on its board and in its comic, newest first."""
        return self.show_comments(Comment.objects.live().filter(issue_key=find(Issue, self.reach(Issue)).pk))


class CommentViewSet(ViewSetMixin, View):
    serializer_class = CommentSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        comment = self._comment(Role.VIEWER)
        find(surface_of(comment.slot).model, comment.slot.target_key)
        return Response(self.get_serializer(comment).data)

    @extend_schema(request=CommentChangeSerializer, responses=CommentSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Its author edits or shares it. An editor, or whoever began its thread, resolves or reopens that."""
        comment = self._comment(Role.VIEWER)
        if self.user.pk not in (comment.user_id, comment.thread.user_id):
            self._comment(Role.EDITOR)
        body = self.body(CommentChangeSerializer, partial=True)
        resolved = body.pop("resolved", None)
        if resolved is not None and comment.thread.user_id != self.user.pk:
            self._comment(Role.EDITOR)
        with transaction.atomic():
            if body:
                comment = edit_comment(comment.pk, by=self.user, **body)
            if resolved is not None:
                comment = resolve_comment(comment.pk, resolved)
        return Response(self.get_serializer(comment).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Its author or an owner may. It can't be restored. Replies to it stay."""
        comment = self._comment(Role.VIEWER)
        is_owner = access.role_in(self.user, comment.series_key) == Role.OWNER
        delete_comment(comment.pk, by=self.user, moderating=is_owner)
        return Response(status=204)

    @queues(NoteRenderSerializer)
    @action(["post"], detail=True)
    def render(self, request: Request, pk: str) -> Response:
        """Render what it is on again, with its text added to the prompt this once."""
        comment, options = self._comment(Role.EDITOR), RenderOptions(**self.body(NoteRenderSerializer))
        return self.accepted(render_with_note(comment.pk, options, idempotency_key=self.idempotency_key))

    def _comment(self, role: Role) -> Comment:
        missing = no_comment(self.kwargs["pk"])
        comment = find_comment(self.path_id(missing), deleted_too=True)
        access.authorize_series(self.user, comment.series_key, role, missing=missing)
        if comment.deleted_at:
            raise deleted(comment)
        return comment
