"""A draft's report, as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from storyboards.exporters.names import one_line
from storyboards.importers.screenplay import Column
from storyboards.revisions.board import CUT
from storyboards.revisions.report import ImportReport, SceneChange, TextChange
from storyboards.revisions.wording import Mark

_FORMS = {Mark.SAME: "{}", Mark.REMOVED: "[-{}-]", Mark.ADDED: "{{+{}+}}"}
#: How many characters of an unchanged stretch are shown at each of its ends.
_CONTEXT = 40


def report_lines(report: ImportReport, details: Iterable[str] = ()) -> list[str]:
    return [
        *column_lines(report.columns),
        *_scenes(report),
        *details,
        *cautions(report),
        totals(report),
    ]


def column_lines(columns: Sequence[Column]) -> Iterator[str]:
    several = len({column.sheet for column in columns}) > 1
    for column in columns:
        name = " ".join(filter(None, (f"{column.sheet}:" if several else "", column.letter, column.name)))
        yield one_line(f"Column {name}: {column.field or 'not read'}")


def totals(report: ImportReport) -> str:
    return (
        f"Scenes added: {report.added}, changed: {report.changed}, "
        f"unchanged: {report.unchanged}, omitted: {report.omitted}."
    )


def cautions(report: ImportReport) -> Iterator[str]:
    """Wherever the draft meets an artist's work."""
    for change in report.scenes.omitted:
        if change.work:
            held = ", ".join(f"{work.kind} {work.label}" for work in change.work)
            yield one_line(
                f"Scene {change.label} is omitted, with artists' work on {held}. It can be restored."
            )
    for clash in report.conflicts:
        cause = (
            "the script cuts it, but someone has worked on it. It stays"
            if clash.field == CUT
            else f"the {clash.source} and the board both changed its {clash.field}. Both are kept"
        )
        yield one_line(f"{clash.kind.title()} {clash.label}: {cause}, and the board page lets you choose.")


def _scenes(report: ImportReport) -> Iterator[str]:
    scenes = report.scenes
    relabelled = [change for change in scenes.unchanged if change.label != change.former_label]
    groups = {
        "Added": scenes.added,
        "Omitted": scenes.omitted,
        "Changed": scenes.changed,
        "Restored": scenes.restored,
        "Stays deleted": scenes.deleted,
        "Moved": scenes.moved,
        "Renumbered": relabelled,
    }
    for verb, changes in groups.items():
        for change in changes:
            yield one_line(f"{verb}: {_scene(change)}")
            if changes is not scenes.moved:
                yield from (f"    {one_line(_text(text))}" for text in change.texts)


def _scene(change: SceneChange) -> str:
    notes = [
        change.index is not None and f"index {change.index}",
        change.former_label not in ("", change.label) and f"was {change.former_label}",
        *(f"shots {what}: {count}" for what, count in vars(change.shots).items() if count),
    ]
    said = ", ".join(note for note in notes if note)
    return f"{change.label} {change.slugline}" + (f" ({said})" if said else "")


def _text(change: TextChange) -> str:
    marked = "".join(
        _FORMS[span.mark].format(_shortened(span.text) if span.mark is Mark.SAME else span.text)
        for span in change.spans
    )
    return f"{change.kind.title()} {change.label}, {change.field}: {marked}"


def _shortened(text: str) -> str:
    return f"{text[:_CONTEXT]}...{text[-_CONTEXT:]}" if len(text) > 3 * _CONTEXT else text
