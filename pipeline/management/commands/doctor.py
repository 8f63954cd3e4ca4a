import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from media_jobs.backends.base import Finding
from pipeline.doctor import examine


class Command(BaseCommand):
    help = "Check the database, broker, workers, storage and generators. It says how to mend what is wrong."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print the findings as JSON.")

    def handle(self, **options: Any) -> None:
        findings = []
        for check, finding in examine():
            findings.append({"check": check, **asdict(finding)})
            if not options["json"]:
                self._show(check, finding)
        failed = list(dict.fromkeys(finding["check"] for finding in findings if not finding["ok"]))
        if options["json"]:
            self.stdout.write(json.dumps({"ok": not failed, "findings": findings}))
        if failed:
            raise CommandError(f"Needs attention: {', '.join(failed)}.")

    def _show(self, check: str, finding: Finding) -> None:
        verdict = self.style.SUCCESS("ok  ") if finding.ok else self.style.ERROR("FAIL")
        self.stdout.write(f"{verdict}  {check:<11} {finding.message}")
        if finding.remedy:
            self.stdout.write(f"{'':<18}{finding.remedy}")
