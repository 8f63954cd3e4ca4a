"""Comments, as members read and write them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.requests import Body, RenderSerializer
from storyboards.models import Comment
from storyboards.rendering.options import LENGTHS

_SHARE = {"type": "number", "minimum": 0, "maximum": 1}
_PIN = {"type": {"type": "string", "enum": ["pin"]}, "x": _SHARE, "y": _SHARE}
_POINT = {"type": "array", "items": _SHARE, "minItems": 2, "maxItems": 2}
_STROKE = {"type": {"type": "string", "enum": ["stroke"]}, "points": {"type": "array", "items": _POINT}}


@extend_schema_field(
    {
        "type": "array",
        "maxItems": limits.MARKS_PER_COMMENT,
        "items": {
            "oneOf": [{"type": "object", "properties": mark, "required": [*mark]} for mark in (_PIN, _STROKE)]
        },
    }
)
class MarksField(serializers.Field[Any, Any, Any, Any]):
    """The service checks them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text="x and y run from 0 to 1, from the picture's top left corner.", **options)

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value


class CommentSerializer(serializers.Serializer[Comment]):
    id = serializers.UUIDField()
    target = serializers.UUIDField(source="slot.target_key")
    target_type = serializers.SerializerMethodField(help_text="scene, shot, page, panel or cover.")
    slot = serializers.UUIDField(source="slot_id")
    take = serializers.UUIDField(source="take_id", allow_null=True, help_text="The take that was showing.")
    parent = serializers.UUIDField(  # type: ignore[assignment]
        source="parent_id", allow_null=True, help_text="The first of its thread."
    )
    author = serializers.CharField(help_text="A username, or a typed name followed by (guest).")
    guest = serializers.BooleanField()
    mine = serializers.SerializerMethodField(help_text="You wrote it.")
    text = serializers.CharField(allow_blank=True)
    marks = MarksField()
    mentions = serializers.SerializerMethodField(help_text="The members that it names with @.")
    internal = serializers.BooleanField(help_text="Guests don't see it, or any reply to it.")
    resolved = serializers.BooleanField(help_text="Its thread is resolved.", source="thread.resolved")
    resolved_by = serializers.CharField(allow_blank=True, source="thread.resolved_by")
    deleted = serializers.BooleanField(source="is_blank", help_text="It is blank, and stays for its replies.")
    created_at = serializers.DateTimeField()
    edited_at = serializers.DateTimeField(allow_null=True)

    def get_target_type(self, comment: Comment) -> str:
        return comment.slot.role.partition(".")[0]

    def get_mine(self, comment: Comment) -> bool:
        return bool(comment.user_id == self.context["request"].user.pk)

    def get_mentions(self, comment: Comment) -> list[str]:
        return sorted(user.get_username() for user in comment.mentions.all())


class _Content(Body):
    text = serializers.CharField(required=False, allow_blank=True, max_length=limits.COMMENT_LENGTH)
    marks = MarksField(required=False)
    # A form's missing boolean would otherwise read as false, and share the comment.
    internal = serializers.BooleanField(
        default=None, allow_null=True, help_text="False shares it with guests. A new one is internal."
    )


class NewCommentSerializer(_Content):
    take = serializers.UUIDField(
        source="take_id",
        required=False,
        allow_null=True,
        help_text="The take that was showing, or null for none. By default, the current one.",
    )
    parent = serializers.UUIDField(  # type: ignore[assignment]
        source="parent_id", required=False, allow_null=True, help_text="The comment that it replies to."
    )


class CommentChangeSerializer(_Content):
    resolved = serializers.BooleanField(required=False, help_text="Resolves or reopens its thread.")


class CommentFilterSerializer(Body):
    resolved = serializers.BooleanField(
        default=None, allow_null=True, help_text="Only the threads that are resolved, or only the open ones."
    )


class NoteRenderSerializer(RenderSerializer):
    note = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=LENGTHS["note"],
        help_text="The words to add to the prompt. By default, the comment's text.",
    )
