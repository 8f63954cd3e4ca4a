"""The comments of every series. An admin can resolve and delete them, but not edit them."""

from typing import cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from storyboards.admin import display
from storyboards.admin.base import ReadOnlyAdmin
from storyboards.models import Comment
from storyboards.records.lookups import titles_of
from storyboards.review.comments import delete_comment, resolve_comment


@admin.register(Comment)
class CommentAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "author", "summary", "picture", "internal", "is_resolved")
    list_filter = ("internal", "guest", ("resolved_at", admin.EmptyFieldListFilter))
    search_fields = ("text", "name", "=id", "=slot__target_key", "=issue_key")
    search_help_text = "Words, an author, or the id of a comment, of what it is on or of an issue."
    ordering = ("-created_at",)
    fields = (
        *("id", "on", "picture", "author", "text", "marks", "mentions", "parent", "internal"),
        ("created_at", "edited_at"),
        ("resolved_by", "resolved_at"),
    )
    actions = ["resolve", "reopen", "remove"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Comment]:
        comments: QuerySet[Comment] = super().get_queryset(request)
        return comments.filter(deleted_at=None).select_related("slot", "take", "parent")

    def on(self, comment: Comment) -> str:
        return titles_of([comment.slot.target_key])[comment.slot.target_key]

    @admin.display(description="text")
    def summary(self, comment: Comment) -> str:
        return Truncator(comment.text).chars(120) or ("(deleted)" if comment.is_blank else "(a drawing)")

    @admin.display(description="take")
    def picture(self, comment: Comment) -> str:
        return display.thumbnail(comment.take, height=48)

    @admin.display(description="resolved", boolean=True)
    def is_resolved(self, comment: Comment) -> bool:
        return comment.thread.resolved

    @admin.action(description="Resolve")
    def resolve(self, request: HttpRequest, comments: QuerySet[Comment]) -> None:
        self.apply(request, comments, lambda comment: resolve_comment(comment.pk), "Resolved")

    @admin.action(description="Reopen")
    def reopen(self, request: HttpRequest, comments: QuerySet[Comment]) -> None:
        self.apply(request, comments, lambda comment: resolve_comment(comment.pk, False), "Reopened")

    @admin.action(description="Delete for good")
    def remove(self, request: HttpRequest, comments: QuerySet[Comment]) -> None:
        user = cast(User, request.user)
        self.apply(request, comments, lambda row: delete_comment(row.pk, by=user, moderating=True), "Deleted")
