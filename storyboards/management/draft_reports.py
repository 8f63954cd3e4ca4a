"""A draft's report, for a terminal."""

from collections.abc import Iterator

from django.core.management.base import BaseCommand

from storyboards.drawings.report import DrawingsReport
from storyboards.exporters.draft_text import cautions, report_lines, totals
from storyboards.exporters.names import one_line
from storyboards.revisions.report import ImportReport

__all__ = ["cautions", "totals", "write_report"]


def write_report(command: BaseCommand, report: ImportReport) -> None:
    encoding = getattr(command.stdout, "encoding", None) or "utf-8"  # A terminal may lack some letters.
    for line in report_lines(report, _drawings(report)):
        command.stdout.write(line.encode(encoding, "replace").decode(encoding))


def _drawings(report: ImportReport) -> Iterator[str]:
    for each in report.drawings if isinstance(report, DrawingsReport) else ():
        yield one_line(f"{each.name}: {each.outcome}" + (f", shot {each.label}" if each.label else ""))
