"""Export in the foreground, with no worker."""

import json
from argparse import BooleanOptionalAction
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandParser

from media_jobs.common.errors import Invalid
from storyboards.exporters.exports import export_to_path, file_name
from storyboards.exporters.options import DELIMITERS, GRIDS, PAPERS, RESOLUTIONS, ExportOptions, Format
from storyboards.management.progress import progress_bar
from storyboards.management.subjects import find_named
from storyboards.models import Issue, Season

_PASSED_ON = (
    *("grid", "paper", "resolution", "captions", "labels"),
    *("frames_only", "location", "delimiter", "covers"),
)


class Command(BaseCommand):
    help = "Write an issue as a PDF board, an animatic, a timeline, a shot list or a comic book."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("subject", metavar="ISSUE", help="An issue's id or, for a comic, a season's.")
        add("--format", required=True, choices=[format.value for format in Format])
        add("--out", required=True, type=Path, metavar="PATH", help="The file, or an existing folder for it.")
        add("--scenes", metavar="LIST", help="Only these, by label or id, such as 1,4A,10..15.")
        add("--grid", choices=GRIDS, help="pdf: columns by rows. Default: 3x2.")
        add("--paper", choices=PAPERS, type=str.lower, help="pdf (default: a4) and comic-pdf (no margins).")
        add("--resolution", choices=RESOLUTIONS, type=int, help="mp4: the shorter side. Default: 720.")
        add("--captions", action="store_true", help="mp4: burn in the dialogue.")
        add("--labels", action="store_true", help="mp4: burn in each shot's label.")
        add("--frames-only", action="store_true", help="mp4 and timelines: leave out the scenes' videos.")
        add("--location", metavar="FOLDER", help="xml: where the editor will keep it. Default: where it is.")
        add("--delimiter", choices=DELIMITERS, help="csv: semicolon suits an Excel that has decimal commas.")
        add("--covers", action=BooleanOptionalAction, help="comic-pdf and cbz. Default: with them.")
        add("--json", action="store_true", help="Print the path and the warnings as JSON.")

    def handle(self, *, subject: str, format: str, out: Path, scenes: str | None, **options: Any) -> None:
        record = find_named(subject, Issue, Season)
        if scenes is not None and isinstance(record, Season):
            raise Invalid("--scenes: a season is exported whole.")
        wanted = ExportOptions(
            Format(format),
            scenes=_choose(record, scenes) if scenes is not None and isinstance(record, Issue) else None,
            **{name: options[name] for name in _PASSED_ON if options[name] is not None},
        )
        if out.is_dir():
            out /= f"{file_name(record, wanted.format, wanted)}.{wanted.format.extension}"
        with progress_bar("Exporting", quiet=not options["verbosity"]) as monitor:
            export_to_path(type(record), record.pk, wanted, out, monitor)
        for warning in monitor.warnings:
            self.stderr.write(warning, self.style.WARNING)
        result = {"path": str(out.absolute()), "format": format, "warnings": monitor.warnings}
        self.stdout.write(json.dumps(result) if options["json"] else f"Wrote {out}")


def _choose(issue: Issue, text: str) -> tuple[UUID, ...]:
    """A label may hold a hyphen, so a range is written with two dots."""
    scenes = list(issue.scenes.filter(deleted_at=None).values_list("pk", "label"))

    def places(name: str) -> list[int]:
        key = name.strip().casefold()
        found = [index for index, (pk, label) in enumerate(scenes) if key in (str(pk), label.casefold())]
        if not found:
            raise Invalid(f"--scenes: the issue has no scene {name.strip()!r}. Write a list as 1,4A,10..15.")
        return found

    chosen: list[int] = []
    for part in text.split(","):
        first, dots, last = part.partition("..")
        ends = places(first) + places(last) if dots else places(part)
        chosen += range(min(ends), max(ends) + 1) if dots else ends
    return tuple(scenes[index][0] for index in chosen)
