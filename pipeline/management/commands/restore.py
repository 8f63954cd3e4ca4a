import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pipeline.backups import restore


class Command(BaseCommand):
    help = "Load a backup into an installation that has no data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="What `shotlock backup` wrote.")
        parser.add_argument("--json", action="store_true", help="Print the counts as JSON.")

    def handle(self, *, file: Path, **options: Any) -> None:
        summary = restore(file)
        report = f"Restored the backup of {summary.made_at}. {summary}"
        self.stdout.write(json.dumps(asdict(summary)) if options["json"] else report)
