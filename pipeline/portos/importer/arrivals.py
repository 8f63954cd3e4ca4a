"""Saves records: each once, in one transaction with its rows and with the note that it has arrived."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.models import Slot
from pipeline.portos.importer import canon, records
from pipeline.portos.importer.fingerprints import fingerprints
from pipeline.portos.importer.report import Outcome, Report
from pipeline.portos.models import ImportedRecord
from pipeline.portos.reader.records import Document
from storyboards.accounts.members import set_role
from storyboards.backfill import plans
from storyboards.backfill.entries import Tell
from storyboards.backfill.forward import plan_issue, plan_season
from storyboards.backfill.ids import derive
from storyboards.backfill.plans import Plan
from storyboards.models import Canon, Character, Place, Role, Series, tree
from storyboards.records import history
from storyboards.records.creation import add_first_owner
from storyboards.records.editing import edit
from storyboards.records.lookups import lock, save_new

#: These change with a series' seasons and issues, which are compared on their own.
_DERIVED = ("seasons", "updatedAt", "coverImage")
_CHANGED = "It has changed in the source since it was imported, and is left as it is here."


@dataclass(frozen=True)
class Book:
    """An issue or a season that is here just as the source has it, or was until someone edited it here."""

    plan: Plan
    fingerprints: dict[str, str]


class Arrivals:
    def __init__(self, report: Report, owner: User | None) -> None:
        self.report = report
        self.owner = owner
        self.saving = not report.dry_run
        #: By their old ids.
        self.series: dict[str, Series] = {}
        self.seasons: set[UUID] = set()

    def add_series(self, document: Document, universe: Document | None, *, stand_in: bool = False) -> None:
        pk, digest = records.series_uuid(document.id), document.digest(without=_DERIVED)
        earlier = ImportedRecord.objects.filter(pk=pk).first()
        with transaction.atomic():
            if earlier:
                series = lock(Series, pk, deleted_too=True)
                if earlier.digest != digest and not stand_in:
                    self.report.note(Outcome.CHANGED, document.id, _CHANGED)
            else:
                series = records.read_series(document, universe, self.report.repairs(document.id))
                self._create_series(series, digest)
                self._add_canon(series, document)
            if universe:
                self._add_universe(series, document, universe, late=earlier is not None)
            if self.owner and earlier and not series.deleted_at and not series.members.exists():
                set_role(series_id=pk, user=self.owner, role=Role.OWNER)
        self.series[document.id] = series
        self.seasons.update(series.seasons.values_list("pk", flat=True) if earlier else ())

    def add_season(self, document: Document, series: Series, number: int) -> Book | None:
        def plan(series: Series, tell: Tell) -> Plan:
            return plan_season(apps, records.read_season(document, series, number, tell), tell)

        pk = records.season_uuid(series.pk, document.id)
        book = self._add_book(pk, document, series, plan)
        self.seasons.add(pk)
        return book

    def add_issue(self, document: Document, series: Series) -> Book | None:
        def plan(series: Series, tell: Tell) -> Plan:
            return plan_issue(apps, records.read_issue(document, series, self.seasons, tell), tell)

        return self._add_book(records.issue_uuid(document.id), document, series, plan)

    def _add_book(
        self, pk: UUID, document: Document, series: Series, make_plan: Callable[[Series, Tell], Plan]
    ) -> Book | None:
        """None if it has changed: ids that come from positions might then stand for other scenes."""
        digest = document.digest()
        if earlier := ImportedRecord.objects.filter(pk=pk).first():
            if earlier.digest != digest:
                self.report.note(Outcome.CHANGED, document.id, _CHANGED)
                return None
            plan = make_plan(series, lambda repair: None)
            self.report.unchanged += plan.issue_id is not None
            return Book(plan, earlier.fingerprints)
        with transaction.atomic():
            if self.saving:  # Someone may delete the series, or restyle it, while the import runs.
                series = lock(Series, series.pk, deleted_too=True)
            plan = make_plan(series, self.report.repairs(document.id))
            # The backfill is frozen, so it knows only the slots that the first release had.
            keys = {"series_id": series.pk, "issue_id": plan.issue_id}
            later_slots = [slot for planned in plan.rows for slot in planned.row.make_slots(**keys)]
            book = Book(plan, fingerprints(plan) if self.saving else {})
            if self.saving:
                plan.book.save(force_insert=True)
                Slot.objects.bulk_create(later_slots)
                plans.save(apps, [plan])
                rows = [plan.book, *(planned.row for planned in plan.rows)]
                for kind in tree.kinds():
                    history.note_created([row for row in rows if isinstance(row, kind)])
                ImportedRecord.objects.create(id=pk, digest=digest, fingerprints=book.fingerprints)
        kinds = (plan.book._meta.model_name, *(planned.kind for planned in plan.rows))
        self.report.added.update(f"{kind}s" for kind in kinds)
        return book

    def _create_series(self, series: Series, digest: str) -> None:
        self.report.added["series"] += 1
        if self.saving:
            save_new([series], series_id=series.pk, issue_id=None)
            ImportedRecord.objects.create(id=series.pk, digest=digest)
            if self.owner:  # Not through `set_role`, as a deleted series needs an owner too, to restore it.
                add_first_owner(series, self.owner)

    def _add_universe(self, series: Series, document: Document, universe: Document, *, late: bool) -> None:
        """It is `late` if it could not be read when its series was imported."""
        pk, digest = derive(series.pk, "universe", ""), universe.digest()
        if earlier := ImportedRecord.objects.filter(pk=pk).first():
            if earlier.digest != digest:
                self.report.note(Outcome.CHANGED, universe.id, _CHANGED)
            return
        tell = self.report.repairs(universe.id)
        self._add_canon(series, universe)
        rest = canon.without_canon(universe) | records.originals(universe, tell)
        restyle = late and series.revision == 1 and not series.deleted_at
        if late and not restyle:
            tell(f"Its influences are left out of the style of {series.name}, which has been changed here.")
        if self.saving:
            Series.objects.filter(pk=series.pk).update(extra={**series.extra, "universe": rest})
            history.note(Series, [history.Change(series.pk, "edited", {}, {"extra": {"universe": rest}})])
            ImportedRecord.objects.create(id=pk, digest=digest)
            if restyle:
                style, negative_prompt = records.look(document, universe, tell)
                edit(Series, series.pk, {"style": style, "negative_prompt": negative_prompt})

    def _add_canon(self, series: Series, holder: Document) -> None:
        models: tuple[type[Canon], ...] = (Character, Place)
        for model in models:
            names = model.objects.filter(series=series.pk).values_list("name", flat=True)
            taken = {name.lower() for name in names}
            rows = canon.read_canon(model, holder, series, taken, self.report.repairs(holder.id))
            self.report.added[f"{model._meta.model_name}s"] += len(rows)
            if self.saving:
                save_new(rows, series_id=series.pk, issue_id=None)
        if holder.data.get("objects"):
            message = f"Its objects go into no prompt here. They are kept with the series {series.name}."
            self.report.note(Outcome.SKIPPED, holder.id, message)
