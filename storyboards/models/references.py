"""Costumes, and the pictures that show a model how someone or something looks."""

from typing import ClassVar

from django.db import models
from django.db.models import Q

from storyboards.models.base import Record, line_field, links_field, slot_field, text_field
from storyboards.models.canon import Character, Place, Prop
from storyboards.models.series import Series


class Costume(Record):
    """What a character wears in some scenes. Where several apply, they wear them all."""

    code = "COSTUME"
    holders = ("character",)
    editable = ("name", "description", "scenes")

    series = models.ForeignKey(Series, models.PROTECT, related_name="costumes", editable=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="costumes")
    name = line_field(blank=False)
    description = text_field(help_text='It follows "wearing" in the prompt.')
    scenes = links_field("The ids of the scenes in which it is worn.")

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name


class Reference(Record):
    """One picture of its holder, uploaded or rendered as a sheet. A series' own shows its style."""

    code = "REFERENCE"
    # The nearest first. Those further up are set too, so that deleting one takes its references along.
    holders = ("costume", "character", "place", "prop", "series")
    editable = ("description", "rank")
    slot_fields = ("picture",)
    #: It serves every issue of its series.
    issue: ClassVar[None] = None

    series = models.ForeignKey(Series, models.PROTECT, related_name="references")
    character = models.ForeignKey(Character, models.PROTECT, null=True, blank=True, related_name="references")
    costume = models.ForeignKey(Costume, models.PROTECT, null=True, blank=True, related_name="references")
    place = models.ForeignKey(Place, models.PROTECT, null=True, blank=True, related_name="references")
    prop = models.ForeignKey(Prop, models.PROTECT, null=True, blank=True, related_name="references")
    description = text_field(help_text="What a sheet should show, in place of the usual views.")
    rank = models.IntegerField(default=0, help_text="Among its holder's pictures, the lowest counts most.")

    picture = slot_field()

    class Meta:
        ordering = ["rank", "created_at"]
        constraints = [
            models.CheckConstraint(
                condition=Q(place=None, prop=None) & (Q(costume=None) | Q(character__isnull=False))
                | Q(costume=None, character=None) & (Q(place=None) | Q(prop=None)),
                name="reference_shows_one_thing",
            )
        ]

    def __str__(self) -> str:
        return "Style picture" if self.subject is None else f"Reference for {self.subject}"

    @property
    def subject(self) -> Costume | Character | Place | Prop | None:
        return self.costume or self.character or self.place or self.prop
