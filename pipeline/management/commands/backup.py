import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pipeline.backups import back_up


class Command(BaseCommand):
    help = "Write the database and the media to one file. People may go on working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="An earlier backup there is replaced.")
        parser.add_argument("--skip-missing", action="store_true", help="Go on if a take's file is missing.")
        parser.add_argument("--json", action="store_true", help="Print the counts as JSON.")

    def handle(self, *, file: Path, skip_missing: bool, **options: Any) -> None:
        summary = back_up(file, skip_missing=skip_missing)
        self.stdout.write(json.dumps(asdict(summary)) if options["json"] else f"Wrote {file}. {summary}")
