"""What the comparison's PDF says of each difference, in the order that the page has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast
from uuid import UUID

from storyboards.review.differences import Change, Comparison, Difference
from storyboards.revisions.wording import Mark, Span

_FATES = ("changed", "added", "removed", "moved")


@dataclass(frozen=True)
class Pair:
    """A text as each side had it."""

    name: str
    before: Sequence[Span]
    after: Sequence[Span]


@dataclass(frozen=True)
class Row:
    title: str
    texts: list[Pair]
    #: Each is a name, the earlier take and the later one.
    pictures: list[tuple[str, UUID | None, UUID | None]] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[Row]


def sections_of(comparison: Comparison) -> list[Section]:
    sections = (
        [Section("The issue changed", [Row("", _reworded(comparison.issue))])] if comparison.issue else []
    )
    kinds = {"shot": comparison, "scene": comparison.scenes, "page": comparison.pages}
    for kind, lists in (kinds | {"panel": comparison.panels, "cover": comparison.covers}).items():
        for fate in _FATES:
            # A scene that moved is told of once, not again for each of its shots.
            entries = (entry for entry in getattr(lists, fate) if not entry.with_holder)
            if rows := [_row(entry) for entry in entries if not _is_only_notes(entry)]:
                sections.append(Section(f"{_counted(len(rows), kind)} {fate}", rows))
    labels = [
        _plain(kind.capitalize(), entry.before.label, entry.after.label)
        for kind in ("scene", "shot")
        for entry in kinds[kind].renumbered
        if entry.before and entry.after
    ]
    return (
        [*sections, Section(f"{_counted(len(labels), 'label')} changed", [Row("", labels)])]
        if labels
        else sections
    )


def all_text(sections: Sequence[Section]) -> Iterator[str]:
    for row in (row for section in sections for row in section.rows):
        yield row.title
        for pair in row.texts:
            yield from (span.text for span in (*pair.before, *pair.after))


def _is_only_notes(entry: Difference) -> bool:
    """This PDF goes to clients, so it has no crew notes."""
    return [change.field for change in entry.changes] == ["notes"]


def _row(entry: Difference) -> Row:
    old, new = entry.before, entry.after
    title = f"{entry.title} (was {old.label})" if old and new and old.label != new.label else entry.title
    pictures = [
        (change.name, cast(UUID | None, change.before), cast(UUID | None, change.after))
        for change in entry.changes
        if change.is_take
    ]
    before, after = (side.picture.id if side and side.picture else None for side in (old, new))
    if not pictures and (before or after):
        pictures = [("Same picture" if before == after else "Picture", before, after)]
    # A place beside a new take would read as a move.
    told = {"Text": "text"} if entry.changes else {"Where": "place", "Text": "text"}
    texts = _reworded(entry.changes) or [
        _plain(name, *(getattr(side, attribute) if side else "" for side in (old, new)))
        for name, attribute in told.items()
    ]
    return Row(title, texts, pictures)


def _reworded(changes: Sequence[Change]) -> list[Pair]:
    told = (change for change in changes if not change.is_take and change.field != "notes")
    return [Pair(change.name, change.spans, change.spans) for change in told]


def _plain(name: str, before: str, after: str) -> Pair:
    return Pair(name, [Span(Mark.SAME, before)], [Span(Mark.SAME, after)])


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
