import json
import re
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from tqdm import tqdm

from media_jobs.common.errors import Invalid, ShotlockError
from pipeline.portos.importer.report import COUNTED, Report
from pipeline.portos.importer.run import import_install
from pipeline.portos.reader.database import open_database
from pipeline.portos.reader.folder import Folder
from pipeline.portos.reader.records import Found, Source
from storyboards.accounts.users import ensure_user
from storyboards.management.progress import redraw_interval

_URL = re.compile(r"\w+:/.*@\S*|password=\S*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Command(BaseCommand):
    help = "Import a PortOS install. It is only read, and the import can be run again at any time."
    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        complain = parser.error
        # A mistyped option would be echoed with its password.
        parser.error = lambda message: complain(_URL.sub("URL", message))  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("data", metavar="DATA_DIR", help="PortOS's data folder, with its jobs and media.")
        parser.add_argument(
            "--database",
            metavar="URL",
            help="PortOS's PostgreSQL, where current installs keep their records.",
        )
        parser.add_argument("--dry-run", action="store_true", help="Report what would happen. Write nothing.")
        parser.add_argument("--owner", metavar="USER", help="Make this user, created if need be, the owner.")
        parser.add_argument("--json", action="store_true", help="Print the report as JSON.")

    def handle(self, *, data: str, database: str | None, dry_run: bool, **options: Any) -> None:
        if data.startswith(("postgres://", "postgresql://")):
            raise Invalid("DATA_DIR is PortOS's data folder. Give the database's URL after --database.")
        folder = Folder(Path(data))

        def progress(issues: Iterable[Found], count: int | None) -> Iterable[Found]:
            quiet = not options["verbosity"]
            return tqdm(
                issues, "Importing", count, unit=" issues", mininterval=redraw_interval(), disable=quiet
            )

        with ExitStack() as stack:
            source: Source = folder
            if database is None:
                folder.check_holds_records()
            else:
                source = stack.enter_context(open_database(database))
            owner = None if dry_run or options["owner"] is None else ensure_user(username=options["owner"])
            report = import_install(folder, source, owner=owner, dry_run=dry_run, progress=progress)

        self.stdout.write(json.dumps(report.as_json()) if options["json"] else "\n".join(_lines(report)))
        if report.failures:
            raise ShotlockError(
                f"Not everything could be imported: {report.failures:,} failed, as the report says. "
                "Mend the cause, and run this again."
            )


def _lines(report: Report) -> Iterable[str]:
    for note in report.notes:
        line = f"{note.outcome.title()} {note.record}: {note.message}"
        yield _CONTROL.sub(lambda match: ascii(match[0])[1:-1], line)
    counts = ", ".join(f"{name} {report.added[name]:,}" for name in COUNTED if report.added[name])
    yield f"{'Would import' if report.dry_run else 'Imported'}: {counts or 'nothing new'}."
    if report.unchanged:
        yield f"Issues that were here already: {report.unchanged:,}."
    if queued := report.added["queued"]:
        yield f"Jobs to finish here: {queued:,}. They run while `shotlock serve` does."
