"""Merge a draft into a board, or preview that, without rendering."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from django.core.management.base import BaseCommand, CommandParser

from media_jobs.common.errors import Invalid
from storyboards.drawings.imports import import_drawings
from storyboards.importers.drawings import drawings_at
from storyboards.management.draft_reports import write_report
from storyboards.management.layouts import add_layout_arguments, layout_from
from storyboards.management.screenplays import screenplay_at
from storyboards.management.subjects import find_named
from storyboards.models import Issue, Scene
from storyboards.revisions.report import ImportReport
from storyboards.revisions.scripts import import_script


class Command(BaseCommand):
    help = "Merge a script's next draft into a board, or preview it. Nothing is rendered."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("issue", metavar="ISSUE", help="The issue's id.")
        parser.add_argument(
            "script",
            type=Path,
            metavar="SCRIPT",
            help="The new draft, a shot list, or a folder or ZIP of drawings.",
        )
        parser.add_argument("--dry-run", action="store_true", help="Show the changes, and make none.")
        parser.add_argument(
            "--match",
            action="append",
            default=[],
            metavar="INDEX=SCENE",
            help="The draft's scene INDEX is the board's SCENE, by label or id, or is `new`.",
        )
        parser.add_argument(
            "--preview", default="", metavar="HASH", help="Refuse unless the changes are this preview's."
        )
        parser.add_argument(
            "--encoding", default="", metavar="NAME", help="Such as Windows-1250. Default: detect it."
        )
        parser.add_argument("--json", action="store_true", help="Print the report as JSON.")
        add_layout_arguments(parser)

    def handle(self, *, issue: str, script: Path, dry_run: bool, **options: Any) -> None:
        merge: Callable[..., ImportReport]
        if drawings := drawings_at(script, encoding=options["encoding"]):
            merge = partial(import_drawings, drawings=drawings)
        else:
            screenplay = screenplay_at(
                script, self, encoding=options["encoding"], layout=layout_from(options)
            )
            merge = partial(import_script, screenplay=screenplay)
        issue_id = find_named(issue, Issue).pk
        report = merge(
            issue_id=issue_id,
            dry_run=dry_run,
            matches=dict(_correction(issue_id, text) for text in options["match"]),
            preview=options["preview"],
        )
        if options["json"]:
            counts = {name: getattr(report, name) for name in ("added", "changed", "unchanged", "omitted")}
            self.stdout.write(json.dumps(counts | msgspec.to_builtins(report)))
            return
        write_report(self, report)
        for notice in report.warnings:
            self.stderr.write(f"{script.name}, {notice.where}: {notice.message}", self.style.WARNING)
        if dry_run:
            self.stdout.write(
                "This was a preview: nothing was changed. "
                f"To apply exactly this, run import_script with --preview {report.preview}"
            )


def _correction(issue_id: UUID, text: str) -> tuple[int, UUID | None]:
    index, _, name = text.partition("=")
    if not (index.isdecimal() and name):
        raise Invalid(f"--match: {text!r} should be like 12=14A, or 12=new.")
    if name == "new":
        return int(index), None
    scenes = Scene.objects.filter(issue=issue_id).values_list("pk", "label", "position")
    found = {pk: position for pk, label, position in scenes if name in (label, str(pk))}
    # A deleted scene may have the label of one on the board.
    meant = [pk for pk, position in found.items() if position is not None] or list(found)
    if not meant:
        raise Invalid(f"--match: the issue has no scene {name!r}.")
    if meant[1:]:
        raise Invalid(f"--match: {len(meant)} scenes are labelled {name!r}. Give the id, which --json shows.")
    return int(index), meant[0]
