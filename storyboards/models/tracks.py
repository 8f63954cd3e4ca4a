from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from storyboards import limits
from storyboards.models.base import Record, line_field, slot_field
from storyboards.models.scenes import Shot
from storyboards.models.series import Issue
from storyboards.models.validators import validate_number


class Track(Record):
    """Music, a voice-over or an effect under an issue's storyboard. Its file is its slot's only take."""

    code = "TRACK"
    holders = ("issue",)
    editable = ("name", "shot", "offset_frames", "gain")
    slot_fields = ("audio",)

    issue = models.ForeignKey(Issue, models.PROTECT, related_name="tracks")
    name = line_field(blank=False)
    shot = models.ForeignKey(
        Shot,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tracks",
        help_text="The shot that it starts with, and is silent without. Blank is the top of the issue.",
    )
    offset_frames = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(limits.TRACK_OFFSET_FRAMES)],
        help_text="How long after that it starts.",
    )
    gain = models.FloatField(
        default=1.0,
        validators=[validate_number, MinValueValidator(0), MaxValueValidator(limits.TRACK_GAIN)],
        help_text="A factor: 1 leaves it as it is, and 0 mutes it.",
    )

    audio = slot_field()

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return self.name
