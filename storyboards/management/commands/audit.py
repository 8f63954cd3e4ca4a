import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from storyboards.records.audit import audit


class Command(BaseCommand):
    help = "Check that the database and the stored files keep Shotlock's invariants."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print the violations as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        violations = audit()
        if options["json"]:
            self.stdout.write(json.dumps({"violations": [asdict(violation) for violation in violations]}))
        else:
            lines = [f"Invariant {found.invariant}, {found.id}: {found.message}" for found in violations]
            self.stdout.write("\n".join(lines) or "No violations.")
        if violations:
            raise CommandError(f"Violations found: {len(violations)}.")
