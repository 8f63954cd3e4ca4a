"""Show how a screenplay is read, without storing it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.text import capfirst

from media_jobs.common.errors import Invalid
from storyboards.exporters.draft_text import column_lines
from storyboards.importers import read_file, read_screenplay
from storyboards.importers.drawings import drawings_at
from storyboards.importers.screenplay import Screenplay
from storyboards.management.layouts import add_layout_arguments, layout_from


class Command(BaseCommand):
    help = "Show the scenes and shots of a script or a shot list. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "script",
            type=Path,
            help="a .fountain, .fdx, .pdf, .docx, .txt, .csv or .xlsx file, or a folder or ZIP of drawings",
        )
        parser.add_argument(
            "--encoding", default="", metavar="NAME", help="such as Windows-1250; detected if left out"
        )
        parser.add_argument("--json", action="store_true", help="print every scene and shot as JSON")
        add_layout_arguments(parser)

    def handle(self, *args: Any, script: Path, **options: Any) -> None:
        try:
            named = options.get("encoding", "")
            if drawings := drawings_at(script, encoding=named):
                screenplay = drawings.screenplay
            else:
                screenplay = read_screenplay(
                    read_file(script), name=script.name, encoding=named, layout=layout_from(options)
                )
        except Invalid as error:
            raise CommandError(error.message) from error
        if options["json"]:
            fields = asdict(screenplay)
            del fields["reread"]
            self.stdout.write(json.dumps(fields, indent=2))
            return
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"  # A terminal may lack some letters.
        self.stdout.write(_summary(screenplay).encode(encoding, "replace").decode(encoding))
        for warning in screenplay.warnings:
            self.stderr.write(f"{capfirst(warning.where)}: {warning.message}", self.style.WARNING)


def _summary(screenplay: Screenplay) -> str:
    lines = [" by ".join(filter(None, (screenplay.title, screenplay.author))), ""]
    lines += [*column_lines(screenplay.columns), ""] if screenplay.columns else []
    lines.append("Scene  Shots  Heading")
    for position, scene in enumerate(screenplay.scenes, 1):
        people = f"  ({', '.join(scene.characters)})" if scene.characters else ""
        lines.append(f"{scene.number or position:>5}  {len(scene.shots):>5}  {scene.slugline}{people}")
    shots = [shot for scene in screenplay.scenes for shot in scene.shots]
    minutes, seconds = divmod(round(sum(shot.seconds for shot in shots)), 60)
    total = (
        f"Scenes: {len(screenplay.scenes)}. Shots: {len(shots)}. Running time: about {minutes}:{seconds:02}."
    )
    return "\n".join([*lines, "", total])
