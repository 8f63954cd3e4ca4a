"""The last step: every job in `media-jobs.json` is brought, queued again, canceled or reported."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db import transaction

from media_jobs.backends.orders import Medium
from media_jobs.events.log import add_events, job_event
from media_jobs.models import Job, Slot, Status
from media_jobs.scheduling.slots import lock_slot
from pipeline.portos.importer.history import History
from pipeline.portos.importer.job_rows import finished_job
from pipeline.portos.importer.matching import Matcher, Verdict, book_of
from pipeline.portos.importer.records import series_uuid
from pipeline.portos.importer.report import Outcome, Report
from pipeline.portos.importer.requeueing import Requeuer
from pipeline.portos.reader.jobs import OldJob, is_uuid, job_uuid, read_job
from pipeline.portos.reader.records import Found, Unreadable
from storyboards.models import Issue, Series

#: The series of a job whose issue has left no trace. Only admins see it.
NO_SERIES = UUID(int=0)


def read_queue(found: Iterable[Found], report: Report) -> dict[str, OldJob]:
    """The image and video jobs, by their old ids, in the file's order."""
    jobs: dict[str, OldJob] = {}
    for document in found:
        if isinstance(document, Unreadable):
            report.note(Outcome.FAILED, document.where, document.problem)
            continue
        job = read_job(document)
        if job.kind not in tuple(Medium):
            report.note(
                Outcome.SKIPPED, job.id, f"The job makes no image or video: its kind is {job.kind!r}."
            )
        elif job.id in jobs:
            report.note(Outcome.SKIPPED, job.id, "An earlier job has the same id.")
        else:
            jobs[job.id] = job
            for repair in _repairs(job, document.originals):
                report.note(Outcome.REPAIRED, job.id, repair)
    return jobs


def _repairs(job: OldJob, originals: Collection[str]) -> Iterable[str]:
    if job.status not in Status.values:
        job.error = f"Its status in PortOS was {job.status!r}."
        job.status = Status.FAILED
        yield f"{job.error} It arrives as failed."
    if not is_uuid(job.id):
        yield f"Its id is no UUID, and becomes {job_uuid(job.id)}."
    if originals:
        yield f"Characters that can't be stored are replaced in {', '.join(originals)}."


class Queue:
    def __init__(self, report: Report, matcher: Matcher, history: History) -> None:
        self.report = report
        self.matcher = matcher
        self.history = history
        self.requeuer = Requeuer()

    def bring(self, *, left_alone: Collection[UUID], all_were_read: bool) -> None:
        """`left_alone` are the issues and seasons that changed or failed. Their jobs wait for another run."""
        verdicts = self.matcher.verdicts()
        own = defaultdict(list)
        for verdict in verdicts:
            own[verdict.spot].append(verdict.job)
        for spot in self.matcher.waiting.values():
            with self.report.attempting(spot.record):
                self.history.bring(spot, own[spot])
        for verdict in verdicts:
            job, owner = verdict.job, verdict.job.parsed_owner
            if (verdict.spot and not job.is_live) or Job.objects.filter(pk=job_uuid(job.id)).exists():
                continue
            book = owner and book_of(owner)
            unread = book not in self.matcher.series_of and not all_were_read
            if not verdict.spot and not book:
                self.report.note(Outcome.SKIPPED, job.id, "The job belongs to another part of PortOS.")
            elif not verdict.spot and (book in left_alone or unread):
                self.report.note(
                    Outcome.SKIPPED, job.id, "The job's issue or season was not imported this time."
                )
            else:
                with self.report.attempting(job.id):
                    self._add(verdict)

    def _add(self, verdict: Verdict) -> None:
        job, problem = verdict.job, verdict.problem
        if verdict.spot and not problem and not self.report.dry_run:
            problem = self.requeuer.requeue(job, verdict.spot, self.report.repairs(job.id))
        self.report.added["jobs"] += 1
        if not problem:
            self.report.added["queued"] += 1
            return
        if job.is_live:
            self.report.note(Outcome.CANCELED, job.id, problem)
        else:
            self.report.note(Outcome.REPAIRED, job.id, f"{problem} The job arrives with no target.")
        if not self.report.dry_run:
            self._save(finished_job(job, verdict.spot, canceled_because=problem if job.is_live else ""), job)

    @transaction.atomic
    def _save(self, row: Job, old: OldJob) -> None:
        if row.slot_id:
            lock_slot(row.slot_id)
        else:
            row.series_key, row.issue_key = _keys(old)
        row.save(force_insert=True)
        Slot.objects.filter(jobs=row, job=None).update(job=row)
        add_events([job_event("job.imported", row, after={"status": row.status})])


def _keys(job: OldJob) -> tuple[UUID, UUID | None]:
    """The series and the issue of a job that has no slot, so that their members see it."""
    owner = job.parsed_owner
    if owner and (issue := Issue.objects.filter(pk=book_of(owner)).values_list("series", "pk").first()):
        return issue[0], issue[1]
    if owner and Series.objects.filter(pk=series_uuid(owner.series)).exists():
        return series_uuid(owner.series), None
    return NO_SERIES, None
