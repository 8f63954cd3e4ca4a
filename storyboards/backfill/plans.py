"""The rows that a document stands for, worked out in memory and then saved in bulk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from storyboards.backfill import memos
from storyboards.backfill.entries import Entry, Tell
from storyboards.backfill.ids import derive, stamp

#: An instance of a model class that was handed in.
Row = Any

#: In the order in which they are saved.
SLOTS = {
    "scene": ("video", "still", "refinement"),
    "shot": ("start_frame", "refinement"),
    "page": ("proof", "final"),
    "panel": ("still", "refinement"),
    "cover": ("proof", "final"),
}
#: Where an old record names the job of each slot. In an object, the id is under `jobId`.
JOB_KEYS = {
    "scene": {"video": "sceneVideoJobId", "still": "imageJobId"},
    "shot": {"start_frame": "startFrameJobId"},
    "page": {"proof": "proofImage", "final": "finalImage"},
    "panel": {"still": "imageJobId"},
    "cover": {"proof": "proofImage", "final": "finalImage"},
}


@dataclass(frozen=True)
class Planned:
    kind: str
    row: Row
    #: Its raw index in each array that leads to it. Entries that were not objects count.
    indexes: tuple[int, ...]
    where: str
    memo: dict[str, Any]


@dataclass
class Plan:
    """For one issue or season, the `book`. `apps` is a registry of models, historical or live."""

    apps: Any
    book: Row
    tell: Tell
    #: Whether to honour what the reverse migration wrote. A document from elsewhere mustn't choose ids.
    resume: bool = False
    rows: list[Planned] = field(default_factory=list)
    _ids: set[UUID] = field(default_factory=set)

    @property
    def issue_id(self) -> UUID | None:
        return self.book.pk if self.book._meta.model_name == "issue" else None

    def items(
        self, holder: Entry, kind: str, parent: Row, above: tuple[int, ...] = ()
    ) -> Iterator[tuple[Planned, Entry]]:
        """A row for each object in the holder's list, for the caller to fill in and then `finish`."""
        listed = holder.array(f"{kind}s")
        entries = [*listed, *self.deleted(holder, kind)]
        # Pages and panels have no ids, so theirs come from where they stand.
        aliases = stamp(entries, kind) if kind in ("scene", "shot") else {}
        remembered = {memos.read(data).get("id") for data in entries} if self.resume else set()
        objects = [(index, data) for index, data in enumerate(entries) if isinstance(data, dict)]
        for position, (index, data) in enumerate(objects):
            entry = Entry(data, f"{holder.where}.{kind}s[{index}]", self.tell)
            new_id = derive(parent.pk, kind, aliases.get(index, index))
            while str(new_id) in remembered and not memos.read(data):
                new_id = derive(new_id, kind, "again")
            planned = self.begin(kind, entry, new_id, parent, (*above, index))
            planned.row.issue_id = self.book.pk
            planned.row.position = position if index < len(listed) else None
            if aliases:
                planned.row.alias = aliases[index]
                _take_id(entry, aliases[index])
            yield planned, entry

    def deleted(self, holder: Entry, kind: str) -> list[Any]:
        return holder.array(memos.deleted_key(kind)) if self.resume else []

    def begin(
        self, kind: str, entry: Entry, new_id: UUID, parent: Row, indexes: tuple[int, ...] = ()
    ) -> Planned:
        memo = memos.read(entry.rest) if self.resume else {}
        if memo:
            del entry.rest[memos.KEY]
            if UUID(memo["id"]) in self._ids:  # The entry has been copied, and the first keeps the id.
                memo = {}
        row = self.apps.get_model("storyboards", kind)(
            id=new_id,
            created_at=self.book.created_at,
            updated_at=self.book.updated_at,
            deleted_at=parent.deleted_at,
            deleted_with=(parent.deleted_with or parent.pk) if parent.deleted_at else None,
        )
        memos.restore_fields(row, memo)  # Now, because its parts depend on its id and on its being deleted.
        self._ids.add(row.pk)
        for name in SLOTS[kind]:
            setattr(row, f"{name}_id", derive(row.pk, "slot", name))
        self.rows.append(Planned(kind, row, indexes, entry.where, memo))
        return self.rows[-1]

    def finish(self, planned: Planned, entry: Entry) -> None:
        memos.restore_fields(planned.row, planned.memo)
        planned.row.extra = memos.restored_extra(entry.rest, planned.memo)

    def of(self, kind: str) -> list[Row]:
        return [planned.row for planned in self.rows if planned.kind == kind]


def _take_id(entry: Entry, alias: str) -> None:
    given = entry.rest.get("id")
    if given in (alias, None, ""):
        entry.rest.pop("id", None)
    else:
        entry.repaired("id", f"is a duplicate or unusable, and becomes {alias}")


def save(apps: Any, plans: Sequence[Plan]) -> None:
    """Insert the rows and their slots. A slot that outlived its row is used again, with its takes."""
    slot_model = apps.get_model("media_jobs", "Slot")
    returning = [planned.row.pk for plan in plans if plan.resume for planned in plan.rows]
    found = slot_model.objects.filter(target_key__in=returning).values_list("target_key", "role", "pk")
    kept = {(target, role): pk for target, role, pk in found}
    slots = []
    for plan in plans:
        for planned in plan.rows:
            row = planned.row
            for name in SLOTS[planned.kind]:
                role = f"{planned.kind}.{name}"
                if (row.pk, role) in kept:
                    setattr(row, f"{name}_id", kept[row.pk, role])
                    continue
                slots.append(
                    slot_model(
                        id=getattr(row, f"{name}_id"),
                        role=role,
                        target_key=row.pk,
                        series_key=plan.book.series_id,
                        issue_key=plan.issue_id,
                        closed_at=row.deleted_at,
                    )
                )
    slot_model.objects.bulk_create(slots, batch_size=1000)
    for kind in SLOTS:
        rows = [row for plan in plans for row in plan.of(kind)]
        apps.get_model("storyboards", kind).objects.bulk_create(rows, batch_size=500)
