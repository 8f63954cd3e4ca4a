from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.functional import cached_property

from storyboards import limits
from storyboards.models.base import (
    Item,
    Peopled,
    line_field,
    links_field,
    position_constraints,
    slot_field,
    text_field,
)
from storyboards.models.camera import Angle, Movement, Transition
from storyboards.models.validators import validate_dialogue

#: The length of a shot, or of a scene with no shots, when nothing says otherwise.
DEFAULT_SECONDS = 4


class ShotSize(models.TextChoices):
    EXTREME_WIDE = "extreme-wide", "Extreme wide shot"
    WIDE = "wide", "Wide shot"
    MEDIUM = "medium", "Medium shot"
    CLOSE = "close", "Close-up"
    EXTREME_CLOSE = "extreme-close", "Extreme close-up"
    OVER_THE_SHOULDER = "over-the-shoulder", "Over-the-shoulder shot"
    TWO_SHOT = "two-shot", "Two-shot"
    POV = "pov", "Point-of-view shot"
    INSERT = "insert", "Insert"


class Direction(models.TextChoices):
    LEFT = "left"
    RIGHT = "right"
    NEUTRAL = "neutral"


class TimedBy(models.TextChoices):
    """Where a shot's length came from, from the weakest claim to the strongest."""

    ESTIMATE = "estimate", "Estimated from the script, or the default"
    DIALOGUE = "dialogue", "Fitted to its dialogue"
    PERSON = "person", "Set by a person"


class Scripted(Item, Peopled):
    """A scene or a shot. The writer's drafts and the artists' edits both change it."""

    stage = "storyboard"
    read_only = (*Item.read_only, "omitted", "conflicts", "conflict_sources")

    label = models.CharField(max_length=limits.LABEL_LENGTH, help_text="Such as 12A. A move keeps it.")
    description = text_field()
    props = links_field("The ids of the props that are seen.")

    script = models.JSONField(
        default=dict, blank=True, editable=False, help_text="As the last draft had it. Empty if made by hand."
    )
    listed = models.JSONField(
        default=dict, blank=True, editable=False, help_text="As the last shot list had it, if one did."
    )
    conflicts = models.JSONField(
        default=dict, blank=True, editable=False, help_text="The draft's value, where both sides changed one."
    )
    conflict_sources = models.JSONField(
        default=dict,
        db_default={},
        blank=True,
        editable=False,
        help_text="For each conflict that no draft raised: list or drawings.",
    )
    omitted = models.BooleanField(default=False, editable=False, help_text="Deleted because a draft cut it.")
    imported = models.JSONField(
        default=dict, db_default={}, blank=True, editable=False, help_text="What drawings it has been given."
    )

    refinement = slot_field()

    class Meta(Item.Meta):
        abstract = True


class Scene(Scripted):
    code = "SCENE"
    holders = ("issue",)
    limit = limits.SCENES_PER_ISSUE
    editable = ("label", "slugline", "description", "characters", "props")
    slot_fields = ("video", "still", "refinement")

    slugline = line_field()

    video = slot_field()
    still = slot_field()

    class Meta(Scripted.Meta):
        constraints = position_constraints("issue")

    def __str__(self) -> str:
        return f"{self.label} {self.slugline}".strip()

    @cached_property
    def live_shots(self) -> list["Shot"]:
        """Read once for each instance. `rendering.reading` fills it in for many scenes at a time."""
        return list(self.shots.filter(deleted_at=None))


class Shot(Scripted):
    code = "SHOT"
    holders = ("scene",)
    limit = limits.SHOTS_PER_SCENE
    editable = (
        "label",
        "description",
        "pose",
        "cutaway",
        "size",
        "direction",
        "lens",
        "angle",
        "movement",
        "characters",
        "props",
        "dialogue",
        "sound",
        "duration_frames",
        "fade_in_frames",
        "transition",
        "transition_frames",
        "continues",
        "notes",
    )
    read_only = (*Scripted.read_only, "merged_into", "timed_by")
    slot_fields = ("start_frame", "video", "speech", "refinement")

    scene = models.ForeignKey(Scene, models.PROTECT, related_name="shots", db_index=False)
    pose = text_field(help_text="How its people are placed, and what they hold.")
    cutaway = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It is not at its scene's place, which its prompt leaves out.",
    )
    size = models.CharField(max_length=20, choices=ShotSize, blank=True)
    direction = models.CharField(max_length=10, choices=Direction, blank=True)
    dialogue = models.JSONField(default=list, blank=True, validators=[validate_dialogue])
    duration_frames = models.PositiveIntegerField(
        validators=[MinValueValidator(1), MaxValueValidator(limits.SHOT_FRAMES)]
    )
    timed_by = models.CharField(
        max_length=10,
        choices=TimedBy,
        default=TimedBy.PERSON,
        editable=False,
        help_text="Where its length came from. A draft renews only an estimate, and a fit spares a person's.",
    )
    continues = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="An earlier shot, whose frame this one starts from.",
    )
    lens = models.CharField(max_length=limits.LENS_LENGTH, blank=True, help_text="Such as 35mm.")
    angle = models.CharField(max_length=20, choices=Angle, blank=True)
    movement = models.CharField(max_length=20, choices=Movement, blank=True)
    fade_in_frames = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(limits.SHOT_FRAMES)],
        help_text="How long it takes to come up from black, if it does.",
    )
    transition = models.CharField(
        max_length=20, choices=Transition, blank=True, help_text="How it ends. Blank is a cut."
    )
    transition_frames = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(limits.SHOT_FRAMES)],
        help_text="How long its dissolve or fade out lasts. By default, a second.",
    )
    sound = text_field(help_text="Effects and music.")
    notes = text_field(help_text="For the crew. They reach no prompt and no guest.")

    split_from = models.UUIDField(
        null=True, blank=True, editable=False, help_text="The shot that it was the second half of."
    )
    merged_into = models.UUIDField(
        null=True,
        blank=True,
        editable=False,
        help_text="The shot that took it in, if that is why it is deleted.",
    )
    merger = models.JSONField(
        default=dict, blank=True, editable=False, help_text="What it takes to undo that."
    )

    start_frame = slot_field()
    video = slot_field()
    speech = slot_field()

    class Meta(Scripted.Meta):
        constraints = [
            *position_constraints("scene"),
            models.CheckConstraint(condition=models.Q(duration_frames__gte=1), name="shot_lasts_a_frame"),
        ]

    def __str__(self) -> str:
        return f"Shot {self.label}"
