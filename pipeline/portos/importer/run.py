"""One run of the import, from the first series to the last job."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import User
from django.db import reset_queries, transaction

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.common.locks import long_lock
from pipeline.portos.importer import records
from pipeline.portos.importer.arrivals import Arrivals, Book
from pipeline.portos.importer.history import History
from pipeline.portos.importer.matching import Matcher
from pipeline.portos.importer.queue import Queue, read_queue
from pipeline.portos.importer.report import Outcome, Report
from pipeline.portos.models import ImportedFile
from pipeline.portos.reader.folder import Folder
from pipeline.portos.reader.media import Media
from pipeline.portos.reader.records import Document, Found, Source, Unreadable
from storyboards.backfill.entries import Entry
from storyboards.backfill.ids import stamp
from storyboards.models import Series

#: Wraps the issues as they are read, given their number if that is known.
Progress = Callable[[Iterable[Found], int | None], Iterable[Found]]

_LOCK = int.from_bytes(b"portos")
_LISTED = 20


def import_install(
    folder: Folder,
    source: Source,
    *,
    owner: User | None = None,
    dry_run: bool = False,
    progress: Progress = lambda issues, count: issues,
) -> Report:
    """`source` holds the records: the folder itself, or a database. `owner` gets the series."""
    with _alone():
        run = _Run(folder, source, owner, Report(dry_run=dry_run))
        run.bring_series()
        run.bring_issues(progress(source.read("issues"), source.count("issues")))
        run.bring_jobs()
    return run.report


@contextmanager
def _alone() -> Iterator[None]:
    with long_lock(_LOCK, wait=False) as got_it:
        if not got_it:
            raise Conflict("Another import is running. Wait for it to finish.")
        yield


class _Run:
    def __init__(self, folder: Folder, source: Source, owner: User | None, report: Report) -> None:
        self.source = source
        self.report = report
        self.media = Media(folder.path)
        jobs = read_queue(folder.read_jobs(), report)
        self.arrivals = Arrivals(report, owner)
        self.matcher = Matcher(jobs, self.media)
        self.history = History(report, jobs, self.media)
        #: The collections with a record that didn't arrive. What seems to be gone from one may be that.
        self.incomplete: set[str] = set()
        #: The issues and seasons that changed or failed.
        self.left_alone: set[UUID] = set()

    def bring_series(self) -> None:
        documents = list(self._readable("series", self.source.read("series")))
        wanted = set(map(records.universe_id_of, documents))
        universes = {}
        for universe in self._readable("universes", self.source.read("universes")):
            if universe.id in wanted:
                universes[universe.id] = universe
            else:
                self.report.note(Outcome.SKIPPED, universe.id, "No series is set in this universe.")
        for document in documents:
            universe_id = records.universe_id_of(document)
            if universe_id and universe_id not in universes:
                message = f"Its universe, {universe_id}, is missing, with the characters and places in it."
                self.report.note(Outcome.SKIPPED, document.id, message)
            with self.report.attempting(document.id):
                self.arrivals.add_series(document, universes.get(universe_id))
            if series := self.arrivals.series.get(document.id):
                self._bring_seasons(document, series)
            else:
                self.incomplete.add("series")

    def bring_issues(self, found: Iterable[Found]) -> None:
        for document in self._readable("issues", found):
            book = None
            with self.report.attempting(document.id):
                book = self.arrivals.add_issue(document, self._series_of(document))
            self._bring_renders(records.issue_uuid(document.id), book)
            reset_queries()  # With SHOTLOCK_DEBUG, Django keeps every statement.

    def bring_jobs(self) -> None:
        queue = Queue(self.report, self.matcher, self.history)
        queue.bring(left_alone=self.left_alone, all_were_read=not self.incomplete & {"series", "issues"})
        with transaction.atomic():  # Behind a pooler, the cursor needs it.
            for name in ImportedFile.objects.values_list("name", flat=True).iterator():
                self.media.mark_used(name)  # Also those of records that were left alone this time.
        if unused := sorted(self.media.unused()):
            listed = ", ".join(unused[:_LISTED]) + (" and others" if len(unused) > _LISTED else "")
            message = f"Files that belong to nothing imported, {len(unused):,} in all: {listed}."
            self.report.note(Outcome.SKIPPED, "media", message)

    def _bring_seasons(self, holder: Document, series: Series) -> None:
        entries = Entry(holder.data, "", self.report.repairs(holder.id)).array("seasons")
        for index, old_id in sorted(stamp(entries, "season").items()):
            book = None
            with self.report.attempting(old_id):
                book = self.arrivals.add_season(Document(old_id, entries[index]), series, index + 1)
            self._bring_renders(records.season_uuid(series.pk, old_id), book)

    def _bring_renders(self, book_id: UUID, book: Book | None) -> None:
        if book is None:
            self.left_alone.add(book_id)
            return
        for spot in self.matcher.meet(book):
            with self.report.attempting(spot.record):
                self.history.bring(spot)

    def _series_of(self, issue: Document) -> Series:
        """PortOS erases a deleted series after a day and leaves its issues, which then need a stand-in."""
        old_id = str(issue.data.get("seriesId") or "ser-none")
        if old_id not in self.arrivals.series:
            if "series" in self.incomplete:
                raise Invalid(
                    f"Its series, {old_id}, may be one that could not be imported. "
                    "Mend that one or move it away, and run the import again."
                )
            name = f"Issues of a lost series ({old_id:.100})"
            self.arrivals.add_series(Document(old_id, {"name": name}), None, stand_in=True)
            name = self.arrivals.series[old_id].name
            self.report.note(Outcome.REPAIRED, old_id, f"The series is gone. Its issues are in {name!r}.")
        return self.arrivals.series[old_id]

    def _readable(self, collection: str, found: Iterable[Found]) -> Iterator[Document]:
        seen = set()
        for document in found:
            if isinstance(document, Unreadable):
                self.incomplete.add(collection)
                self.report.note(Outcome.FAILED, document.where, document.problem)
            elif document.id in seen:
                self.report.note(Outcome.SKIPPED, document.id, "A second record with this id is left out.")
            else:
                seen.add(document.id)
                yield document
