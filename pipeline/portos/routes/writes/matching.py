"""Decides which row each entry of a `scenes` or `pages` array is."""

import json
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from media_jobs.common.errors import Gone
from pipeline.portos.routes.lookup import as_uuid, in_doubt
from pipeline.portos.routes.parsing import Document
from storyboards.models import Item, Page, Panel, Scene, Shot

#: What makes the same content, strictest first. A job id only tells twins apart.
_CONTENT: dict[type[Item], list[tuple[str, ...]]] = {
    Scene: [
        ("slugline", "description", "shots", "sceneVideoJobId", "imageJobId"),
        ("slugline", "description", "shots"),
        ("slugline", "description"),
    ],
    Shot: [("description", "startFrameJobId"), ("description", "shotType"), ("description",)],
    Page: [("rawText", "panels", "proofImage", "finalImage"), ("rawText", "panels"), ("panels",)],
    Panel: [("description", "imageJobId"), ("description", "caption", "sfx"), ("description",)],
}


@dataclass
class Known:
    """A live row, and how it is shown."""

    row: Item
    shown: Document


@dataclass
class Sent:
    """An entry of an array, and what has been found out about it."""

    document: Document
    #: Where it is in the body, for errors.
    path: str
    match: Known | None = None
    #: Its id, if that is one which no row has had.
    alias: str = ""
    parts: list["Sent"] = field(default_factory=list)

    @property
    def id(self) -> str:
        given = self.document.get("id")
        return given if isinstance(given, str) and given.strip() else ""


def match(
    model: type[Item], issue_id: UUID, lists: Sequence[tuple[UUID, list[Sent]]], live: list[Known]
) -> None:
    """Fill in each entry's `match` and `alias`. `lists` pairs the entries with their parent's id.

    An id claims its row, first within the row's own list. What is left is paired by content.
    """
    unclaimed = {known.row.pk: known for known in live}
    directory = _Directory(model, issue_id)
    claims = [
        (parent_id, sent, key)
        for parent_id, entries in lists
        for sent in entries
        if (key := directory.row_of(parent_id, sent))
    ]
    for at_home in (True, False):
        for parent_id, sent, key in claims:
            if key in unclaimed and (unclaimed[key].row.parent_id == parent_id) == at_home:
                sent.match = unclaimed.pop(key)

    free = defaultdict(list)
    for known in unclaimed.values():
        free[known.row.parent_id].append(known)
    for parent_id, entries in lists:
        _match_content(model, entries, free[parent_id])


class _Directory:
    """Every id that the issue's rows of one kind have had, so that none is ever given to another."""

    def __init__(self, model: type[Item], issue_id: UUID) -> None:
        self.model = model
        self.deleted: dict[UUID, bool] = {}
        self.aliases: dict[tuple[UUID, str], list[UUID]] = {}
        rows = model.objects.filter(issue=issue_id).values_list(
            "pk", model.parent_field, "alias", "deleted_at"
        )
        for key, parent_id, alias, deleted_at in rows:
            self.deleted[key] = deleted_at is not None
            self.aliases.setdefault((parent_id, alias), []).append(key)

    def row_of(self, parent_id: UUID, sent: Sent) -> UUID | None:
        if not sent.id:
            return None
        key = as_uuid(sent.id)
        if key not in self.deleted:
            if (parent_id, sent.id) not in self.aliases:
                sent.alias = sent.id  # Of several entries with one new id, the first keeps it.
            holders = self.aliases.setdefault((parent_id, sent.id), [])
            if holders[1:]:
                raise in_doubt(self.model, sent.id)
            key = holders[0] if holders else None
        if key and self.deleted[key]:
            raise Gone(
                f"{sent.path} is a {self.model._meta.verbose_name} that has been deleted. "
                "Leave it out, restore it first, or send it without ids to add a new one.",
                code=f"PIPELINE_{self.model.code}_STALE_TARGET",
                id=str(key),
            )
        return key


def _match_content(model: type[Item], entries: list[Sent], free: list[Known]) -> None:
    for keys in _CONTENT[model]:
        twins: defaultdict[str, deque[Known]] = defaultdict(deque)
        for known in free:
            twins[_content(known.shown, keys)].append(known)
        for sent in entries:
            if twins and sent.match is None and (same := twins.get(_content(sent.document, keys))):
                sent.match = same.popleft()
        free = [known for same in twins.values() for known in same]


def _content(document: Document, keys: tuple[str, ...]) -> str:
    def essence(key: str) -> object:
        value = document.get(key) or None
        if key in ("shots", "panels"):
            return [part.get("description") or None for part in value or ()]
        return value.get("jobId") if isinstance(value, dict) else value

    return json.dumps([essence(key) for key in keys])
