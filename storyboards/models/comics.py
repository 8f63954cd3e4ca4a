from django.db import models
from django.db.models import Q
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
from storyboards.models.scenes import ShotSize
from storyboards.models.series import Issue, Season, Series
from storyboards.models.validators import validate_dialogue


class Page(Item):
    code = "COMIC_PAGE"
    holders = ("issue",)
    stage = "comic"
    limit = limits.PAGES_PER_ISSUE
    editable = ("scene_number", "scene_heading", "raw_text")
    slot_fields = ("proof", "final")

    scene_number = models.PositiveIntegerField(null=True, blank=True)
    scene_heading = line_field()
    raw_text = text_field(help_text="The page as it stood in the comic script.")

    proof = slot_field()
    final = slot_field()

    class Meta(Item.Meta):
        constraints = position_constraints("issue")

    def __str__(self) -> str:
        return "Deleted page" if self.position is None else f"Page {self.position + 1}"

    @cached_property
    def live_panels(self) -> list["Panel"]:
        """Read once for each instance. `rendering.reading` fills it in for many pages at a time."""
        return list(self.panels.filter(deleted_at=None))


class Panel(Item, Peopled):
    code = "COMIC_PANEL"
    holders = ("page",)
    stage = "comic"
    limit = limits.PANELS_PER_PAGE
    editable = ("description", "size", "characters", "caption", "dialogue", "sfx", "props")
    slot_fields = ("still", "refinement")

    page = models.ForeignKey(Page, models.PROTECT, related_name="panels", db_index=False)
    description = text_field()
    size = models.CharField(max_length=20, choices=ShotSize, blank=True)
    caption = text_field()
    dialogue = models.JSONField(default=list, blank=True, validators=[validate_dialogue])
    sfx = text_field(help_text="Sound effects.")
    props = links_field("The ids of the props that are seen.")

    still = slot_field()
    refinement = slot_field()

    class Meta(Item.Meta):
        constraints = position_constraints("page")

    def __str__(self) -> str:
        return "Deleted panel" if self.position is None else f"Panel {self.position + 1}"


class Side(models.TextChoices):
    FRONT = "front"
    BACK = "back"


class Cover(Peopled):
    """The front or the back of an issue, or of a season."""

    code = "COVER"
    holders = ("issue", "season")
    stage = "comic"
    read_only = ("side",)
    editable = ("description", "characters")
    slot_fields = ("proof", "final")

    series = models.ForeignKey(Series, models.PROTECT, related_name="covers", editable=False)
    issue = models.ForeignKey(Issue, models.PROTECT, null=True, blank=True, related_name="covers")
    season = models.ForeignKey(Season, models.PROTECT, null=True, blank=True, related_name="covers")
    side = models.CharField(max_length=5, choices=Side)
    description = text_field()
    scripted_description = models.TextField(
        blank=True, db_default="", default="", editable=False, help_text="As a comic script last wrote it."
    )

    proof = slot_field()
    final = slot_field()

    class Meta:
        ordering = ["-side"]
        constraints = [
            models.CheckConstraint(
                condition=Q(issue=None) ^ Q(season=None), name="cover_is_of_an_issue_or_a_season"
            ),
            models.UniqueConstraint(
                fields=["issue", "side"], condition=Q(deleted_at=None), name="one_cover_per_side_of_an_issue"
            ),
            models.UniqueConstraint(
                fields=["season", "side"], condition=Q(deleted_at=None), name="one_cover_per_side_of_a_season"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_side_display()} cover"

    @property
    def book(self) -> Issue | Season:
        book = self.issue or self.season
        assert book is not None
        return book
