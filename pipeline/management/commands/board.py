import hashlib
import json
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

import pipeline
from media_jobs.common.errors import Invalid, NotFound, ShotlockError
from media_jobs.models import Preset
from pipeline.management.arguments import whole_number
from pipeline.processes.board_run import BoardRun, Outcome, note_success, unfinished_issue
from pipeline.processes.board_speech import ANIMATIC, check_can_speak, failed_readings, speech_workers
from pipeline.processes.children import default_workers
from storyboards.accounts.members import set_role
from storyboards.accounts.users import ensure_user
from storyboards.drawings.imports import import_drawings, import_drawings_as_new_series
from storyboards.exporters.contact_sheet import PAGE, PDF, check_folder, write_contact_sheet
from storyboards.exporters.exports import export_to_path
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.pictures import NO_TAKE
from storyboards.importers.drawings import Drawings, drawings_at
from storyboards.importers.screenplay import Screenplay
from storyboards.management.draft_reports import cautions, totals
from storyboards.management.layouts import LAYOUT_OPTIONS, add_layout_arguments, layout_from
from storyboards.management.progress import progress_bar
from storyboards.management.screenplays import screenplay_at
from storyboards.models import Issue, Role, Shot
from storyboards.rendering.drafting import check_unlocked
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.preset_editing import find_preset
from storyboards.rendering.reading import find_issue
from storyboards.rendering.surfaces import SHOT_SPEECH
from storyboards.revisions.report import ImportReport
from storyboards.revisions.scripts import import_as_new_series, import_script
from storyboards.timing.fitting import fit_to_dialogue

EXAMPLE = Path(pipeline.__file__).with_name("example.fountain")
MAX_LISTED = 10


class Command(BaseCommand):
    help = "Turn a script into a rendered board that opens in a browser."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument(
            "script",
            nargs="?",
            type=Path,
            metavar="SCRIPT",
            help="A Fountain, FDX, PDF or Word file, a shot list, or a folder or ZIP of drawings.",
        )
        source.add_argument("--example", action="store_true", help="Use the bundled screenplay.")
        parser.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="Gets index.html, frames/ and board.pdf."
        )
        parser.add_argument(
            "--issue", type=UUID, metavar="ID", help="Import into this issue, not a new series."
        )
        parser.add_argument(
            "--encoding",
            default="",
            metavar="NAME",
            help="The script's, such as Windows-1250. Default: detect it.",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="Show what the script would change in --issue, and stop."
        )
        parser.add_argument("--owner", metavar="USER", help="Make this user, created if need be, an owner.")
        parser.add_argument(
            "--new",
            action="store_true",
            help="Start a new series, even if the same command has not finished.",
        )
        parser.add_argument(
            "--replace-chosen",
            action="store_true",
            help="Also render stale frames that were uploaded or picked.",
        )
        parser.add_argument("--preset", metavar="NAME", help="Render on this preset, not the series' own.")
        parser.add_argument(
            "--speak",
            action="store_true",
            help=f"Also speak the dialogue, fit the shots to it, and write {ANIMATIC}.",
        )
        parser.add_argument("--json", action="store_true", help="Print the counts as JSON.")
        parser.add_argument(
            "--workers",
            type=whole_number(1, 64),
            default=default_workers(),
            metavar="N",
            help="Renders at once, besides those on ComfyUI servers. Default: %(default)s.",
        )
        parser.add_argument(
            "--patience",
            type=whole_number(0, 86400),
            default=60,
            metavar="SECONDS",
            help="How long to wait for a generator that is down. Default: %(default)s.",
        )
        add_layout_arguments(parser)

    def handle(self, *, script: Path | None, out: Path, **options: Any) -> None:
        script = script or EXAMPLE
        if options.get("dry_run"):
            self.preview(script, options)
            return
        encoding, layout = options.get("encoding", ""), layout_from(options)
        drawings = drawings_at(script, encoding=encoding)
        screenplay = (
            drawings.screenplay if drawings else screenplay_at(script, self, encoding=encoding, layout=layout)
        )
        if drawings and not drawings.is_project and out.resolve().is_relative_to(script.resolve()):
            raise Invalid("--out is inside the folder of drawings, so the next run would import its frames.")
        check_folder(out)
        if speaks := options.get("speak"):
            check_can_speak(out)
        preset_id = _preset_id(options.get("preset"))
        run_key = _run_key(screenplay, out, options["issue"], options["owner"], preset_id)
        resumed = None if options["issue"] or options.get("new") else unfinished_issue(run_key)
        if resumed:
            self.warn(f"Resuming issue {resumed}, which this command did not finish. --new starts over.")
            issue_id, report = resumed, None
        elif drawings:
            issue_id, report = _store_drawings(drawings, options["issue"], options["owner"])
        else:
            issue_id, report = _store(screenplay, script.stem, options["issue"], options["owner"])
        for notice in (report or screenplay).warnings:
            self.warn(f"{script.name}, {notice.where}: {notice.message}")

        quiet = not options["verbosity"]
        if report:
            self.tell_of_draft(report, quiet=quiet)
        outcome = BoardRun(
            issue_id,
            workers=options["workers"],
            patience=options["patience"],
            quiet=quiet,
            run_key=run_key,
            replace_chosen=options.get("replace_chosen", False),
            options=RenderOptions(preset=preset_id),
        ).render()
        self.tell_of_unrendered(outcome, quiet=quiet)
        spoken = self.speak(issue_id, run_key, options) if speaks else None
        sheet = write_contact_sheet(find_issue(issue_id), out)
        with progress_bar("Printing", quiet=quiet) as printing:
            export_to_path(Issue, issue_id, ExportOptions(Format.PDF), out / PDF, printing)
        if spoken:
            with progress_bar("Filming", quiet=quiet) as filming:
                export_to_path(Issue, issue_id, ExportOptions(Format.MP4), out / ANIMATIC, filming)
            self.warn_of_some([text for text in filming.warnings if text not in printing.warnings])
        failed = max(outcome.failed, sheet.shots - sheet.frames)
        notes = [
            text if count == 1 else f"{text} ({count} shots)" for text, count in outcome.warnings.items()
        ]
        self.warn_of_some(notes)
        # Shots with no frame are among the sheet's problems, each with its cause.
        self.warn_of_some([text for text in printing.warnings if not text.startswith(NO_TAKE)])
        self.warn_of_some(sheet.problems)

        counts = {
            "scenes": sheet.scenes,
            "shots": sheet.shots,
            "rendered": outcome.rendered,
            "failed": failed,
        }
        if spoken:
            counts |= {"spoken": spoken.rendered, "unspoken": spoken.failed}
        if options["json"]:
            self.stdout.write(json.dumps({"issue": str(issue_id), **counts}))
        else:
            self.stdout.write(" ".join(f"{name.title()}: {count}." for name, count in counts.items()))
            self.stdout.write(f"Issue: {issue_id}\nOpen {(out / PAGE).resolve().as_uri()}")
            if spoken:
                self.stdout.write(f"Play {(out / ANIMATIC).resolve().as_uri()}")
        if failed:
            raise ShotlockError(f"{failed} of {sheet.shots} shots could not be rendered.")
        if spoken and spoken.failed:
            raise ShotlockError(
                f"The dialogue of {spoken.failed} of {sheet.shots} shots could not be spoken."
            )
        note_success(run_key)

    def speak(self, issue_id: UUID, run_key: str, options: dict[str, Any]) -> Outcome:
        """And fit the shots to what was spoken. Readings and lengths that people chose stay."""
        quiet = not options["verbosity"]
        outcome = BoardRun(
            issue_id,
            workers=speech_workers(options["workers"]),
            patience=options["patience"],
            quiet=quiet,
            run_key=run_key,
            surface=SHOT_SPEECH,
        ).render()
        self.warn_of_some([*outcome.warnings, *failed_readings(issue_id)])
        if kept := outcome.kept + outcome.approved:
            self.warn(f"Stale readings kept, as someone chose or approved them: {kept}.")
        fitted = fit_to_dialogue(issue_id=issue_id)
        if not quiet:
            self.stderr.write(f"Lengths: {fitted.summary}.", str)
        return outcome

    def preview(self, script: Path, options: dict[str, Any]) -> None:
        if not options["issue"]:
            raise Invalid("--dry-run needs --issue. To see how a script is read, use `shotlock parse`.")
        names = ("encoding", "json", "stdout", "stderr", *LAYOUT_OPTIONS)
        passed = {name: options[name] for name in names if name in options}
        call_command("import_script", options["issue"], script.absolute(), dry_run=True, **passed)

    def tell_of_unrendered(self, outcome: Outcome, *, quiet: bool) -> None:
        if outcome.kept:
            self.warn(
                f"Stale frames kept, as someone chose them: {outcome.kept}. --replace-chosen renders them."
            )
        if outcome.approved:
            self.warn(
                f"Stale frames kept, as they are approved: {outcome.approved}. No option replaces them."
            )
        if outcome.reused and not quiet:
            self.stderr.write(f"Earlier takes reused, as they match the script again: {outcome.reused}.", str)

    def tell_of_draft(self, report: ImportReport, *, quiet: bool) -> None:
        if not quiet:
            self.stderr.write(totals(report), str)
        self.warn_of_some(list(cautions(report)))

    def warn(self, message: str) -> None:
        self.stderr.write(message, self.style.WARNING)

    def warn_of_some(self, messages: list[str]) -> None:
        for message in messages[:MAX_LISTED]:
            self.warn(message)
        if len(messages) > MAX_LISTED:
            self.warn(f"And {len(messages) - MAX_LISTED} more.")


def _preset_id(name: str | None) -> UUID | None:
    try:
        return find_preset(name).pk if name else None
    except NotFound:
        known = ", ".join(Preset.objects.live().values_list("name", flat=True))
        hint = f"Choose from: {known}." if known else "An admin adds them, under Presets."
        raise Invalid(f"There is no preset called {name!r}. {hint}") from None


def _run_key(
    screenplay: Screenplay,
    out: Path,
    issue_id: UUID | None,
    username: str | None,
    preset_id: UUID | None = None,
) -> str:
    """The same for two runs that ask for the same board."""
    asked = (screenplay, out.resolve(), issue_id, username, preset_id or settings.SHOTLOCK_IMAGE_BACKEND)
    return hashlib.sha256(ascii(asked).encode()).hexdigest()


@transaction.atomic
def _store(
    screenplay: Screenplay, title: str, issue_id: UUID | None, username: str | None
) -> tuple[UUID, ImportReport | None]:
    """The issue, and what the draft did to it unless it is new."""
    owner = None if username is None else ensure_user(username=username)
    if issue_id is None:
        return import_as_new_series(screenplay=screenplay, title=title, owner=owner).pk, None
    issue = find_issue(issue_id)
    check_unlocked(Shot, issue)
    if owner:
        set_role(series_id=issue.series_id, user=owner, role=Role.OWNER)
    return issue_id, import_script(issue_id=issue_id, screenplay=screenplay)


def _store_drawings(
    drawings: Drawings, issue_id: UUID | None, username: str | None
) -> tuple[UUID, ImportReport | None]:
    """As `_store`, but files can't be stored inside a transaction."""
    owner = None if username is None else ensure_user(username=username)
    if issue_id is None:
        return import_drawings_as_new_series(drawings=drawings, owner=owner).pk, None
    issue = find_issue(issue_id)
    check_unlocked(Shot, issue)
    report = import_drawings(issue_id=issue_id, drawings=drawings)
    if owner:
        set_role(series_id=issue.series_id, user=owner, role=Role.OWNER)
    return issue_id, report
