"""The events of records: each one's creation, edits, moves, deletion and restoring."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.contrib.postgres.functions import TransactionNow

from media_jobs.events.log import NewEvent, add_event, add_events
from media_jobs.models import Event
from media_jobs.models.events import ROUTINE
from storyboards.models import Issue, Item, Member, Record, tree

#: Lists of items, by the id of what holds each.
Lists = Mapping[UUID, Iterable[UUID]]
#: Where each item is: its holder, and its position there.
Places = dict[UUID, tuple[UUID, int]]
#: Columns that follow from an edit of another, whose event says it all.
_DERIVED = {"character_ids", "cast_guessed", "former_names"}


class Change(NamedTuple):
    id: UUID
    verb: str
    before: Mapping[str, Any]
    after: Mapping[str, Any]


def note(model: type[Record], changes: Iterable[Change]) -> None:
    """Add an event for each change to a saved record. One that was never saved gets none."""
    changes = [change._replace(id=UUID(str(change.id))) for change in changes]  # Programs pass strings too.
    if not changes:
        return
    paths = tree.paths_from(model)
    above = {f"{name}_key": paths[name] for name in ("series", "issue") if name in paths}
    rows = model.objects.filter(pk__in={change.id for change in changes}).order_by()
    keys = {pk: dict(zip(above, ids, strict=True)) for pk, *ids in rows.values_list("id", *above.values())}
    add_events(_event(model, change, **keys[change.id]) for change in changes if change.id in keys)


def note_in(issue: Issue, model: type[Item], changes: Iterable[Change]) -> None:
    """The same for items that are known to be saved in this issue, so that none is looked up."""
    add_events(_event(model, change, issue.series_id, issue.pk) for change in changes)


def _event(model: type[Record], change: Change, series_key: UUID, issue_key: UUID | None = None) -> NewEvent:
    action = f"{model._meta.model_name}.{change.verb}"
    return NewEvent(action, change.id, change.id, series_key, issue_key, change.before, change.after)


def note_created(records: Sequence[Record]) -> None:
    """Records of one kind. Blank fields are left out."""
    if not records:
        return
    model = type(records[0])
    names = (*model.holders, *model.read_only, *model.editable)

    def values(record: Record) -> dict[str, Any]:
        given = {name: record.serializable_value(name) for name in names}
        given["deleted"] = True if record.deleted_at else None  # An import brings the bin along.
        return {name: value for name, value in given.items() if value not in (None, "", [], {})}

    note(model, (Change(record.pk, "created", {}, values(record)) for record in records))


def edit_of(record: Record, columns: Mapping[str, Any]) -> list[Change]:
    """What writing these values would change, if anything. `record` must still have its old ones."""
    after = {
        name: value
        for name, value in columns.items()
        if name not in _DERIVED and getattr(record, name) != value
    }
    before = {name: getattr(record, name) for name in after}
    return [Change(record.pk, "edited", _by_field(before), _by_field(after))] if after else []


def deletion_of(record_id: UUID, *, deleted: bool, **details: Any) -> Change:
    verb = "deleted" if deleted else "restored"
    return Change(record_id, verb, {"deleted": not deleted}, {"deleted": deleted, **details})


def note_moves(model: type[Item], before: Lists, after: Lists, *, moved: UUID | None = None) -> None:
    """Log the items that changed places. Those that only made room for them have not moved.

    Where two swap, either could be said to have moved, so a caller who knows says which.
    """
    was, now = _places(before), _places(after)
    changes = []
    for pk in [moved] if moved else _movers(before, after, was, now):
        old, new = ({model.parent_field: str(holder), "position": at} for holder, at in (was[pk], now[pk]))
        if names := [name for name in new if old[name] != new[name]]:
            changes.append(Change(pk, "moved", {n: old[n] for n in names}, {n: new[n] for n in names}))
    note(model, changes)


@contextmanager
def importing(
    issue_id: UUID, source: Literal["script", "comic", "timeline", "drawings", "storyboarder"]
) -> Iterator[None]:
    """If the block changes the issue, add `issue.imported` to say why. The issue must be locked."""
    ours = Event.objects.filter(issue_key=issue_id, transaction_at=TransactionNow()).exclude(ROUTINE)
    earlier = ours.count()
    yield
    if ours.count() > earlier:
        note(Issue, [Change(issue_id, "imported", {}, {"source": source})])


def note_role(member: Member, *, was: str | None, now: str | None) -> None:
    """None stands for being no member."""
    if was == now:
        return
    before, after = ({"username": member.user.username, "role": role} if role else {} for role in (was, now))
    action = "member.edited" if was and now else "member.added" if now else "member.removed"
    add_event(action, target_key=member.pk, series_key=member.series_id, before=before, after=after)


def _places(lists: Lists) -> Places:
    return {pk: (holder, at) for holder, order in lists.items() for at, pk in enumerate(order)}


def _movers(before: Lists, after: Lists, was: Places, now: Places) -> Iterator[UUID]:
    for holder, order in after.items():
        old = [pk for pk in before.get(holder, ()) if pk in now]
        new = [pk for pk in order if pk in was]
        if old != new:
            runs = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
            stayed = {pk for _, start, length in runs for pk in new[start : start + length]}
            movers = [pk for pk in new if pk not in stayed]
            # One that others passed on both sides has no change to log, so its passers must tell of it.
            yield from new if any(was[pk] == now[pk] for pk in movers) else movers


def _by_field(columns: Mapping[str, Any]) -> dict[str, Any]:
    return {name.removesuffix("_id"): value for name, value in columns.items()}
