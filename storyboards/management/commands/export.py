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
from storyboards.exporters.sources import scene_labels
from storyboards.management.progress import progress_bar
from storyboards.management.subjects import find_named, find_version_named
from storyboards.models import Issue, Season

_PASSED_ON = (
    *("grid", "paper", "resolution", "captions", "labels", "timecode"),
    *("frames_only", "location", "delimiter", "covers", "markers", "internal"),
    *("client", "logo", "review_states"),
)


class Command(BaseCommand):
    help = (
        "Write an issue as a PDF board, an animatic, a timeline, subtitles, a shot list, a comic book "
        "or a comparison."
    )
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        """Our --version takes the place of Django's."""
        return super().create_parser(prog_name, subcommand, conflict_handler="resolve", **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("subject", metavar="ISSUE", help="An issue's id or, for a comic, a season's.")
        add("--format", required=True, choices=[format.value for format in Format])
        add("--out", required=True, type=Path, metavar="PATH", help="The file, or an existing folder for it.")
        add("--version", metavar="NAME", help="A version, by name or id. Default: the issue as it is now.")
        add("--to", metavar="NAME", help="comparison-pdf: the later version. Default: the board.")
        add("--scenes", metavar="LIST", help="Only these, by label or id, such as 1,4A,10..15.")
        add("--grid", choices=GRIDS, help="pdf: columns by rows. Default: 3x2.")
        add("--paper", choices=PAPERS, type=str.lower, help="pdf (default: a4) and comic-pdf (no margins).")
        add("--resolution", choices=RESOLUTIONS, type=int, help="mp4: the shorter side. Default: 720.")
        add("--captions", action="store_true", help="mp4: burn in the dialogue.")
        add("--labels", action="store_true", help="mp4: burn in each shot's label.")
        add("--timecode", action="store_true", help="mp4: burn in a running timecode.")
        add("--frames-only", action="store_true", help="mp4 and timelines: leave out the videos.")
        add("--location", metavar="FOLDER", help="xml: where the editor will keep it. Default: where it is.")
        add("--delimiter", choices=DELIMITERS, help="csv: semicolon suits an Excel that has decimal commas.")
        add("--covers", action=BooleanOptionalAction, help="comic-pdf and cbz. Default: with them.")
        add("--client", metavar="NAME", help="The PDFs: who it is for.")
        add("--logo", action="store_true", help="The PDFs: show the series' logo.")
        add("--review-states", action="store_true", help="pdf and comic-pdf: mark what is approved or stale.")
        add("--markers", action="store_true", help="Timelines: mark each open comment.")
        add("--internal", action="store_true", help="comments-csv and --markers: include internal comments.")
        add("--json", action="store_true", help="Print the path and the warnings as JSON.")

    def handle(self, *, subject: str, format: str, out: Path, scenes: str | None, **options: Any) -> None:
        record = find_named(subject, Issue, Season)
        if scenes is not None and isinstance(record, Season):
            raise Invalid("--scenes: a season is exported whole.")
        version, to = (find_version_named(record, options[name]) for name in ("version", "to"))
        labels = scene_labels(record, version) if scenes is not None and isinstance(record, Issue) else {}
        wanted = ExportOptions(
            Format(format),
            scenes=None if scenes is None else _choose(list(labels.items()), scenes),
            version=version.pk if version else None,
            to=to.pk if to else None,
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


def _choose(scenes: list[tuple[UUID, str]], text: str) -> tuple[UUID, ...]:
    """A label may hold a hyphen, so a range is written with two dots."""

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
