import uuid
from typing import Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now

from media_jobs.models import Tracked
from storyboards import limits


class CommentQuerySet(models.QuerySet["Comment"]):
    def live(self) -> Self:
        """Not deleted, and not on a target that is deleted or omitted."""
        return self.filter(deleted_at=None, slot__closed_at=None)

    def open(self) -> Self:
        """The first comment of each thread that is not resolved, even if its target is deleted."""
        return self.filter(parent=None, resolved_at=None, deleted_at=None)

    def shared(self) -> Self:
        """All that a guest may be shown: no internal comment, and no reply to one."""
        replies = self.model._default_manager.filter(parent=OuterRef("pk"), internal=False, deleted_at=None)
        return self.filter(
            Q(parent=None) | Q(parent__internal=False),
            ~Q(text="", marks=[]) | Exists(replies),
            internal=False,
            deleted_at=None,
        )


class Comment(Tracked):
    """A remark on a scene, shot, page, panel or cover, or a reply to one.

    It points at a slot of its target, so it follows the target by id and is hidden while that is deleted.
    The target's lock guards all of its comments.
    """

    #: `purge` keeps the takes of a thread until it is resolved.
    holds_take = Q(deleted_at=None, resolved_at=None, parent__resolved_at=None)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    slot = models.ForeignKey("media_jobs.Slot", models.PROTECT, related_name="comments")
    take = models.ForeignKey(
        "media_jobs.Take",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="comments",
        help_text="The take that was showing. Blank if there was none, or it has been purged.",
    )
    parent = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="replies",
        help_text="The first comment of its thread.",
    )
    written_on = models.UUIDField(
        null=True, blank=True, help_text="The shot that it was about, if that was merged into this one."
    )
    # Copies of the slot's, so that the feed finds news with no join.
    series_key = models.UUIDField("series")
    issue_key = models.UUIDField("issue", null=True, blank=True)

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="comments"
    )
    name = models.CharField(max_length=150, help_text="The user's name at the time, or what a guest typed.")
    guest = models.BooleanField(default=False, help_text="Its author has no account.")
    guest_key = models.CharField(max_length=255, blank=True, help_text="Tells one guest from another.")
    version_key = models.UUIDField("version", null=True, blank=True, help_text="What a guest was shown.")

    text = models.TextField(max_length=limits.COMMENT_LENGTH, blank=True)
    marks = models.JSONField(default=list, blank=True, help_text="Pins and strokes over the take.")
    mentions = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="mentioned_in")
    internal = models.BooleanField(default=True, help_text="Guests don't see it.")
    idempotency_key = models.CharField(max_length=255, blank=True)

    created_at = models.DateTimeField(db_default=Now())
    edited_at = models.DateTimeField(null=True, blank=True)
    resolved_at = models.DateTimeField(null=True, blank=True)
    resolved_by = models.TextField(blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[Any] = CommentQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        indexes = [models.Index(fields=["issue_key", "changed_in"], name="comment_changes")]
        constraints = [
            models.CheckConstraint(
                condition=Q(guest=False) | Q(internal=False, user=None), name="guests_comment_is_shared"
            ),
            models.CheckConstraint(
                condition=Q(parent=None) | Q(resolved_at=None), name="a_reply_is_never_resolved"
            ),
        ]

    def __str__(self) -> str:
        return f"Comment by {self.author}"

    @property
    def author(self) -> str:
        """Show this, never `name`. No username has a space, so a guest can't pass for a member."""
        return f"{self.name} (guest)" if self.guest else self.name

    @property
    def thread(self) -> "Comment":
        """The first comment of its thread, which is what gets resolved."""
        return self.parent or self

    @property
    def resolved(self) -> bool:
        return self.resolved_at is not None

    @property
    def is_blank(self) -> bool:
        """Its author has deleted it. A thread's first comment stays, blank, for as long as it has replies."""
        return not (self.text or self.marks)
