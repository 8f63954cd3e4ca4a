"""A draft's report, for a terminal."""

from django.core.management.base import BaseCommand

from storyboards.exporters.draft_text import cautions, report_lines, totals
from storyboards.revisions.report import ImportReport

__all__ = ["cautions", "totals", "write_report"]


def write_report(command: BaseCommand, report: ImportReport) -> None:
    encoding = getattr(command.stdout, "encoding", None) or "utf-8"  # A terminal may lack some letters.
    for line in report_lines(report):
        command.stdout.write(line.encode(encoding, "replace").decode(encoding))
