"""Characters, places and props, whose descriptions keep a series looking the same from shot to shot."""

from typing import ClassVar

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from storyboards.models.base import Record, line_field, text_field
from storyboards.models.series import Series
from storyboards.models.validators import validate_lora, validate_number


class Canon(Record):
    holders = ("series",)
    editable: ClassVar[tuple[str, ...]] = ("name", "aliases", "description")

    series = models.ForeignKey(Series, models.PROTECT, related_name="%(class)ss")
    name = line_field(blank=False)
    aliases = ArrayField(line_field(blank=False), default=list, blank=True, help_text="Its other names.")
    description = text_field(help_text="How it looks. This goes into the prompt wherever it appears.")

    class Meta:
        abstract = True
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                "series", Lower("name"), condition=Q(deleted_at=None), name="one_%(class)s_of_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Character(Canon):
    """Appears in the pictures that are linked to it."""

    code = "CHARACTER"
    editable = (*Canon.editable, "lora", "lora_strength", "voice")
    read_only = ("voice_number",)

    lora = models.CharField(
        "LoRA",
        max_length=200,
        blank=True,
        db_default="",
        default="",
        validators=[validate_lora],
        help_text="The file's name, as the generator lists it.",
    )
    lora_strength = models.FloatField(
        "LoRA strength",
        default=1,
        db_default=1,
        validators=[MinValueValidator(0), MaxValueValidator(4), validate_number],
    )

    voice = models.CharField(
        max_length=200,
        blank=True,
        db_default="",
        default="",
        help_text="As the speech back end names it. Blank gives it a default voice.",
    )
    voice_number = models.PositiveIntegerField(
        null=True, blank=True, editable=False, help_text="Which default voice. Set when it first speaks."
    )

    former_names = ArrayField(
        line_field(), default=list, blank=True, editable=False, help_text="Scripts may still use these."
    )


class Place(Canon):
    """The setting of each scene whose slugline gives its name or an alias."""

    code = "PLACE"


class Prop(Canon):
    """A thing, such as a product or a car. It is in the scenes, shots and panels that list it."""

    code = "PROP"
