"""Bring an editor's cut back to the board."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandParser

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.conforming.report import Report
from storyboards.conforming.timelines import import_timeline
from storyboards.exporters.names import one_line
from storyboards.importers.timeline import read_timeline
from storyboards.management.subjects import find_named
from storyboards.models import Issue
from storyboards.models.validators import parse_frame_rate


class Command(BaseCommand):
    help = "Give a board the order and the durations of an edited timeline."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("issue", metavar="ISSUE", help="The issue's id.")
        parser.add_argument(
            "file", type=Path, metavar="FILE", help="OpenTimelineIO, Final Cut 7 XML or an EDL."
        )
        parser.add_argument("--frame-rate", metavar="RATE", help="An EDL's, if it is not the issue's.")
        parser.add_argument("--dry-run", action="store_true", help="Show the changes, and make none.")
        parser.add_argument(
            "--preview", default="", metavar="CODE", help="Apply just what the dry run with this code showed."
        )
        parser.add_argument("--json", action="store_true", help="Print the report as JSON.")

    def handle(self, *, issue: str, file: Path, dry_run: bool, **options: Any) -> None:
        record = find_named(issue, Issue)
        assert isinstance(record, Issue)
        try:
            rate = parse_frame_rate(options["frame_rate"] or record.frame_rate)
        except ValidationError as error:
            raise Invalid(f"--frame-rate: {error.messages[0]}") from None
        with file.open("rb") as source:
            timeline = read_timeline(source.read(limits.TIMELINE_BYTES + 1), rate=rate)
        report = import_timeline(
            issue_id=record.pk, timeline=timeline, dry_run=dry_run, preview=options["preview"]
        )
        if options["json"]:
            self.stdout.write(msgspec.json.encode(report).decode())
            return
        for line in _lines(report):
            self.stdout.write(one_line(line))
        for warning in report.warnings:
            self.stderr.write(warning, self.style.WARNING)
        if dry_run:
            self.stdout.write("This was a preview: nothing was changed.")
            self.stdout.write(
                f"To apply just this, run it again with --preview {report.preview} in place of --dry-run."
            )


def _lines(report: Report) -> Iterator[str]:
    for scene in report.moved_scenes:
        yield f"Scene {scene.label} moves."
    for shot in report.moved_shots:
        where = "within" if shot.from_scene == shot.to_scene else f"from scene {shot.from_scene} to"
        yield f"Shot {shot.label} moves {where} scene {shot.to_scene}."
    for change in report.retimed:
        yield f"Shot {change.label} goes from {change.from_frames} to {change.to_frames} frames."
    for retouched in report.transitions:
        yield f"Shot {retouched.label}: {retouched.text}."
    for clip in report.unknown:
        yield f"The clip {clip.name!r} at {clip.at} is no shot of this issue, and is skipped."
    if report.absent:
        yield f"Not in the timeline, and left as they are: {', '.join(shot.label for shot in report.absent)}."
    yield (
        f"Matched: {report.matched}. Moved: {len(report.moved_scenes) + len(report.moved_shots)}. "
        f"Retimed: {len(report.retimed)}. Unknown: {len(report.unknown)}."
    )
