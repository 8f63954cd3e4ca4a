"""Merging a whole `scenes` or `pages` array into an issue, which the caller has locked with its contents."""

from collections.abc import Sequence
from uuid import UUID

from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import as_uuid
from pipeline.portos.routes.parsing import Document, checked, differences, refusal
from pipeline.portos.routes.writes.fields import split
from pipeline.portos.routes.writes.matching import Known, Sent, match
from pipeline.portos.routes.writes.outlines import Entry, apply_outline
from storyboards.models import Issue, Item, Page, Panel, Scene, Shot
from storyboards.records.lists import LIST_FIELDS, check_length, room_in
from storyboards.records.ordering import check_room

_PARTS: dict[type[Item], tuple[type[Item], str]] = {Scene: (Shot, "shots"), Page: (Panel, "panels")}


def merge_array(
    issue: Issue,
    model: type[Scene | Page],
    array: list[Document],
    *,
    rows: Sequence[Item],
    shown: list[Document],
    at: str,
) -> bool:
    """`rows` are the live ones, and `shown` their shapes. Returns whether anything changed."""
    part_model, key = _PARTS[model]
    check_room(model, len(array))
    entries = [Sent(document, f"{at}.{index}") for index, document in enumerate(array)]
    for sent in entries:
        parts = checked(sent.document.get(key), bodies.Objects | None, at=f"{sent.path}.{key}") or []
        check_room(part_model, len(parts))
        sent.parts = [Sent(part, f"{sent.path}.{key}.{index}") for index, part in enumerate(parts)]

    live = [Known(*pair) for pair in zip(rows, shown, strict=True)]
    match(model, issue.pk, [(issue.pk, entries)], live)
    outline = [_entry(issue, model, sent) for sent in entries]
    lists = [(entry.id, sent.parts) for entry, sent in zip(outline, entries, strict=True)]
    match(part_model, issue.pk, lists, [part for known in live for part in _parts_of(known, key)])

    claimed = {part.match.row.pk for sent in entries for part in sent.parts if part.match}
    for entry, sent in zip(outline, entries, strict=True):
        if key not in sent.document and sent.match:  # A key that is not named is kept.
            entry.parts = [
                Entry(part.row) for part in _parts_of(sent.match, key) if part.row.pk not in claimed
            ]
        else:
            entry.parts = [_entry(issue, part_model, part) for part in sent.parts]
            _link(entry.parts, sent.parts)
    return apply_outline(issue, model, outline)


def _parts_of(known: Known, key: str) -> list[Known]:
    return [Known(*pair) for pair in zip(getattr(known.row, f"live_{key}"), known.shown[key], strict=True)]


def _entry(issue: Issue, model: type[Item], sent: Sent) -> Entry:
    changes = differences(sent.document, sent.match.shown if sent.match else {})
    row = sent.match.row if sent.match else None
    for name in LIST_FIELDS.keys() & set(model.editable) - {"props"}:  # PortOS's `props` go into `extra`.
        if isinstance(changes.get(name), list):
            check_length(f"{sent.path}.{name}", changes[name], room_in(row, name))
    fields, extra = split(model, changes, issue=issue, at=sent.path)
    return Entry(row, fields, extra, sent.alias)


def _link(shots: list[Entry], sent: list[Sent]) -> None:
    """Make each `continues` a UUID. This list's ids go first, so a copied scene refers to itself."""
    pairs = list(zip(shots, sent, strict=True))
    ids: dict[str, UUID] = {shot.row.alias: shot.id for shot in shots if shot.row}
    ids |= {each.id: shot.id for shot, each in reversed(pairs)}
    for shot, each in pairs:
        if source := shot.fields.get("continues"):
            shot.fields["continues"] = ids.get(source) or as_uuid(source)
            if shot.fields["continues"] is None:
                raise refusal(f"{each.path}.continuityFromShotId", "The scene has no such shot.")
