"""What the records of a series have in common. Write to them only through the services."""

import uuid
from typing import Any, ClassVar, Self, TypeVar, cast
from uuid import UUID

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.functional import classproperty

from media_jobs.models import Slot, Tracked
from storyboards import limits
from storyboards.models import tree

R = TypeVar("R", bound="Record")


class RecordQuerySet(models.QuerySet[R]):
    def live(self) -> Self:
        return self.filter(deleted_at=None)


class Record(Tracked):
    """A row with a permanent id, which can be edited, deleted softly and restored."""

    #: As in PIPELINE_<code>_NOT_FOUND.
    code: ClassVar[str]
    #: The fields that point at what it is in, of which each row sets one. See `tree`.
    holders: ClassVar[tuple[str, ...]]
    #: The fields that `records.editing.edit` may change.
    editable: ClassVar[tuple[str, ...]]
    #: The fields that point at its slots.
    slot_fields: ClassVar[tuple[str, ...]] = ()
    #: The fields that clients see and `edit` can't change, besides its holders and slots.
    read_only: ClassVar[tuple[str, ...]] = ()
    #: "storyboard" or "comic": the half of an issue that it is in, and whose lock stops its renders.
    stage: ClassVar[str] = ""
    #: These can run to megabytes, and almost nothing needs them.
    bulky: ClassVar[tuple[str, ...]] = ()

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    revision = models.PositiveIntegerField(
        default=1, editable=False, help_text="Counts edits. Renders and moves don't change it."
    )
    created_at = models.DateTimeField(db_default=Now(), editable=False)
    updated_at = models.DateTimeField(db_default=Now(), editable=False)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    deleted_with = models.UUIDField(
        null=True, blank=True, editable=False, help_text="The container whose deletion took it along."
    )
    alias = models.TextField(blank=True, editable=False, help_text="Its id in the system that it came from.")
    extra = models.JSONField(
        default=dict, blank=True, editable=False, help_text="Imported data that has no field here."
    )

    objects: ClassVar[Any] = RecordQuerySet.as_manager()

    class Meta:
        abstract = True

    @classproperty
    def series_path(cls) -> str:
        """The lookup that leads to its series' id."""
        return tree.paths_from(cast(type[Record], cls))["series"]

    @property
    def holder(self) -> tuple[type["Record"], UUID] | None:
        """The kind and id of what it is in."""
        keys = ((kind, getattr(self, f"{name}_id")) for name, kind in tree.holders_of(type(self)).items())
        return next(((kind, pk) for kind, pk in keys if pk), None)

    @classmethod
    def role(cls, slot_field: str) -> str:
        return f"{cls._meta.model_name}.{slot_field}"

    @property
    def slot_ids(self) -> list[UUID]:
        return [getattr(self, f"{name}_id") for name in self.slot_fields]

    def make_slots(self, *, series_id: UUID, issue_id: UUID | None) -> list[Slot]:
        """Give a new record the slots that it lacks, for the caller to save and commit before any job."""
        slots = []
        for name in self.slot_fields:
            if getattr(self, f"{name}_id"):
                continue
            slot = Slot(
                role=self.role(name),
                target_key=self.pk,
                series_key=series_id,
                issue_key=issue_id,
                closed_at=self.deleted_at,
            )
            setattr(self, name, slot)
            slots.append(slot)
        return slots


class Item(Record):
    """A record with a place in a list: a scene, shot, page or panel. Its issue's lock guards the order."""

    #: The most that one list may hold.
    limit: ClassVar[int]
    read_only: ClassVar[tuple[str, ...]] = ("position",)

    issue = models.ForeignKey("storyboards.Issue", models.PROTECT, related_name="%(class)ss", db_index=False)
    position = models.PositiveIntegerField(
        null=True, blank=True, editable=False, help_text="From 0, with no gaps. Blank once it is deleted."
    )
    former_neighbour = models.UUIDField(
        null=True, blank=True, editable=False, help_text="What it followed when it was deleted."
    )

    class Meta:
        abstract = True
        ordering = ["position"]
        indexes = [models.Index(fields=["issue", "changed_in"], name="%(class)s_changes")]

    @classproperty
    def parent_field(cls) -> str:
        """The field that points at the list's owner."""
        [name] = cls.holders
        return name

    @property
    def index(self) -> int:
        """The position of an item that is known to be in its list."""
        assert self.position is not None
        return self.position

    @property
    def parent_id(self) -> UUID:
        parent_id: UUID = getattr(self, f"{self.parent_field}_id")
        return parent_id


def position_constraints(parent_field: str) -> list[models.BaseConstraint]:
    """A constraint can't be both deferred and partial, so a deleted row gives up its position.

    One that went with its container keeps it, as that whole list is out of use.
    """
    left_the_list = Q(deleted_at__isnull=False, deleted_with=None)
    return [
        models.UniqueConstraint(
            fields=[parent_field, "position"],
            name="%(class)s_position",
            deferrable=models.Deferrable.DEFERRED,
        ),
        models.CheckConstraint(
            condition=(left_the_list & Q(position=None)) | (~left_the_list & Q(position__isnull=False)),
            name="%(class)s_has_a_position_until_deleted",
        ),
    ]


def slot_field() -> "models.OneToOneField[Slot, Slot]":
    return models.OneToOneField("media_jobs.Slot", models.PROTECT, related_name="+", editable=False)


def line_field(*, blank: bool = True, help_text: str = "") -> "models.CharField[str, str]":
    return models.CharField(max_length=limits.LINE_LENGTH, blank=blank, help_text=help_text)


def text_field(*, help_text: str = "") -> "models.TextField[str, str]":
    return models.TextField(max_length=limits.TEXT_LENGTH, blank=True, help_text=help_text)


def links_field(help_text: str) -> "ArrayField[list[UUID], list[UUID]]":
    """Ids of other records. One that is deleted counts for nothing, and counts again once it is restored."""
    return ArrayField(models.UUIDField(), default=list, db_default=[], blank=True, help_text=help_text)


class Peopled(Record):
    """A record whose picture shows characters. `records.casting` keeps its links to them."""

    description: "models.TextField[str, str]"

    characters = ArrayField(
        line_field(blank=False), default=list, blank=True, help_text="Who is seen, the most important first."
    )
    character_ids = models.JSONField(
        default=dict, blank=True, editable=False, help_text="The character that each of those names means."
    )
    cast_guessed = models.BooleanField(
        default=True, editable=False, help_text="Nobody has said who is seen, so the list follows the text."
    )

    class Meta:
        abstract = True

    @property
    def is_blank(self) -> bool:
        return not self.characters and not self.description.strip()
