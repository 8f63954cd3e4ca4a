import json
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandParser

from media_jobs.common.errors import NotFound
from media_jobs.filestore.purging import Rule, purge
from pipeline.management.arguments import whole_number
from storyboards.models import Series


class Command(BaseCommand):
    help = "Delete old takes, exports or events for good. Current, approved and versions' takes stay."

    def add_arguments(self, parser: CommandParser) -> None:
        number = whole_number(0, 100_000)
        parser.add_argument("--older-than", type=number, metavar="DAYS", help="Takes made before then.")
        parser.add_argument("--keep", type=number, metavar="N", help="Spare each slot's N newest takes.")
        parser.add_argument("--exports-older-than", type=number, metavar="DAYS", help="Exported files.")
        parser.add_argument("--events-older-than", type=number, metavar="DAYS", help="The log of changes.")
        parser.add_argument("--series", type=UUID, metavar="ID", help="Only in this series.")
        parser.add_argument("--dry-run", action="store_true", help="Count, and delete nothing.")
        parser.add_argument("--json", action="store_true", help="Print the counts as JSON.")

    def handle(self, *, series: UUID | None, dry_run: bool, **options: Any) -> None:
        event_days = options["events_older_than"]
        rule = Rule(options["older_than"], options["keep"], options["exports_older_than"], series, event_days)
        if series and not Series.objects.filter(pk=series).exists():
            raise NotFound(f"There is no series {series}.")
        purged = purge(rule, dry_run=dry_run)
        if options["json"]:
            counts = asdict(purged)
            if event_days is None:
                del counts["events"]
            if not purged.held:
                del counts["held"]
            self.stdout.write(json.dumps(counts | {"dry_run": dry_run}))
            return
        self.stdout.write(
            f"{'Would purge' if dry_run else 'Purged'} {purged.bytes / 2**20:,.1f} MB. "
            f"Takes: {purged.takes:,}. Exports: {purged.exports:,}."
        )
        if event_days is not None:
            self.stdout.write(f"Events: {purged.events:,}.")
        if purged.held:
            self.stdout.write(f"Kept for a version, an approval or an open comment: {purged.held:,}.")
        if purged.in_use:
            self.stdout.write(f"Left, because a queued or running job may read them: {purged.in_use:,}.")
