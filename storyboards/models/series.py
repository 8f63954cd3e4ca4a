import uuid
from fractions import Fraction
from functools import cached_property

from django.conf import settings
from django.db import models

from media_jobs.models import Preset
from storyboards import limits
from storyboards.models.base import Record, line_field, text_field
from storyboards.models.validators import (
    parse_frame_rate,
    validate_aspect_ratio,
    validate_backend,
    validate_frame_rate,
    validate_template,
)


def _preset_field(help_text: str) -> "models.ForeignKey[Preset | None, Preset | None]":
    return models.ForeignKey(
        Preset,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        limit_choices_to={"deleted_at": None},
        help_text=help_text,
    )


class Series(Record):
    """A production. People are members of it, and everything else belongs to one."""

    code = "SERIES"
    holders = ()
    editable = (
        "name",
        "logline",
        "author",
        "style",
        "negative_prompt",
        "prompt_template",
        "masthead",
        "aspect_ratio",
        "image_backend",
        "video_backend",
        "rough_preset",
        "final_preset",
    )

    name = line_field(blank=False)
    logline = text_field()
    author = line_field()
    style = text_field(help_text="The look of every picture. It goes into each prompt.")
    negative_prompt = text_field(help_text="What no picture should show.")
    prompt_template = models.TextField(
        max_length=limits.TEMPLATE_LENGTH,
        blank=True,
        validators=[validate_template],
        help_text="Such as “{style}. {framing}. {people}. {action}.” Blank for the built-in order.",
    )
    masthead = text_field(help_text="How the title looks on a cover.")
    aspect_ratio = models.CharField(max_length=20, default="16:9", validators=[validate_aspect_ratio])
    image_backend = models.CharField(
        max_length=64, blank=True, validators=[validate_backend], help_text="Blank for the server's default."
    )
    video_backend = models.CharField(
        max_length=64, blank=True, validators=[validate_backend], help_text="Blank for the server's default."
    )
    rough_preset = _preset_field("For frames and proofs.")
    final_preset = _preset_field("For finals.")

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    @cached_property
    def presets_read(self) -> dict[uuid.UUID, Preset | None]:
        """The presets that renders drafted from this instance have looked up."""
        return {}


class Role(models.TextChoices):
    """Each may do all that the one before it may."""

    VIEWER = "viewer"
    EDITOR = "editor"
    OWNER = "owner"


class Member(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    series = models.ForeignKey(Series, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "user"], name="one_role_per_series")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.series}"


class Season(Record):
    """A run of issues: a volume, for a comic."""

    code = "SEASON"
    holders = ("series",)
    editable = ("number", "title", "logline", "synopsis")

    series = models.ForeignKey(Series, models.PROTECT, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    title = line_field()
    logline = text_field()
    synopsis = text_field()

    class Meta:
        ordering = ["number", "created_at"]

    def __str__(self) -> str:
        return self.title or f"Season {self.number}"


class Issue(Record):
    """An episode, a film or one comic book. It holds a storyboard, comic pages, or both."""

    code = "ISSUE"
    holders = ("series",)
    editable = ("title", "number", "season", "frame_rate", "storyboard_locked", "comic_locked")
    bulky = ("stages", "extra")

    series = models.ForeignKey(Series, models.PROTECT, related_name="issues")
    season = models.ForeignKey(Season, models.PROTECT, null=True, blank=True, related_name="issues")
    number = models.PositiveIntegerField()
    title = line_field(blank=False)
    frame_rate = models.CharField(
        max_length=20,
        default="24",
        validators=[validate_frame_rate],
        help_text="Such as 24, 23.976 or 30000/1001. Changing it keeps each shot's count of frames.",
    )
    storyboard_locked = models.BooleanField(default=False, help_text="Refuse to render scenes and shots.")
    comic_locked = models.BooleanField(default=False, help_text="Refuse to render pages and covers.")
    stages = models.JSONField(
        default=dict, blank=True, editable=False, help_text="Its other stages, such as prose and teleplay."
    )

    class Meta:
        ordering = ["number", "created_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def rate(self) -> Fraction:
        return parse_frame_rate(self.frame_rate)

    def frames(self, seconds: float) -> int:
        """The nearest whole number of frames, and at least one."""
        return max(1, round(seconds * self.rate))
