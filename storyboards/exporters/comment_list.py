"""The comments, as a CSV file with a row for each comment and reply."""

from datetime import UTC
from fractions import Fraction
from pathlib import Path

from storyboards.exporters.monitor import Monitor, tracked
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.remarks import Commented, CommentList, Remark, Thread
from storyboards.exporters.sheets import write_sheet
from storyboards.exporters.timecode import timecode

COLUMNS = (
    *("On", "Heading", "In", "Author", "Comment", "Marks", "Status", "Resolved by", "Internal"),
    *("Written (UTC)", "Current take", "Take", "Comment ID", "Reply to", "Target ID"),
)


def write(comments: CommentList, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    rows = (
        (record.title, _row(record, thread, remark, comments.rate))
        for record in tracked(comments.records, monitor)
        for thread in comments.remarks.threads.get(record.id, ())
        for remark in thread.remarks
    )
    write_sheet(path, COLUMNS, rows, options.delimiter, monitor)
    comments.remarks.warn(monitor)


def _row(record: Commented, thread: Thread, remark: Remark, rate: Fraction) -> tuple[str, ...]:
    first = thread.remarks[0]
    return (
        record.title,
        record.heading,
        "" if record.start is None else timecode(record.start, rate),
        remark.author,
        remark.text if remark.text or remark.marks else "[deleted]",
        remark.marks,
        "Resolved" if thread.resolved else "Open",
        thread.resolved_by,
        _yes(remark.internal or first.internal),
        f"{remark.at.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        _yes(remark.take_id in record.current_takes) if remark.take_id else "",
        str(remark.take_id or ""),
        str(remark.id),
        "" if remark is first else str(first.id),
        str(record.id),
    )


def _yes(is_so: bool) -> str:
    return "Yes" if is_so else "No"
