"""Brings a slot's finished jobs and their files, in one transaction for each slot."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Invalid
from media_jobs.common.text import printable
from media_jobs.events.log import add_events, keys_of
from media_jobs.filestore.files import StoredFile, storing
from media_jobs.filestore.inspection import FileInfo
from media_jobs.models import Event, Job, Slot, Status, Take
from media_jobs.scheduling.slots import lock_slot
from pipeline.portos.importer.job_rows import finished_job
from pipeline.portos.importer.report import Outcome, Report
from pipeline.portos.importer.spots import Held, Spot
from pipeline.portos.models import ImportedFile
from pipeline.portos.reader.jobs import OldJob, is_uuid, job_uuid, seed_in, text_in
from pipeline.portos.reader.media import EXTENSIONS, Media, describe


@dataclass
class _File:
    name: str
    path: Path
    info: FileInfo


@dataclass
class _Render:
    old: OldJob
    #: False for a file with no job, or whose job is another slot's.
    has_job: bool
    job_is_new: bool
    file: _File | None

    @property
    def is_chosen(self) -> bool:
        """PortOS names a render after its job. A file with another name was put there by a person."""
        return self.file is not None and not is_uuid(self.file.name.rpartition(".")[0])


class History:
    def __init__(self, report: Report, jobs: Mapping[str, OldJob], media: Media) -> None:
        self.report = report
        self.jobs = jobs
        self.media = media
        #: A dry run can't ask the database which jobs it has made up already.
        self._rehearsed: set[str] = set()

    def bring(self, spot: Spot, own: Sequence[OldJob] = ()) -> None:
        """`own` are the jobs in the file that belong to this slot."""
        held_ids = {held.job for held in spot.held}
        unheld = sorted((job for job in own if job.id not in held_ids), key=lambda job: job.queued_at)
        entries = [*(Held(job.id) for job in unheld), *spot.held]
        job_ids = [job_uuid(held.job) for held in entries if held.job]
        here = {job.pk: job for job in Job.objects.filter(pk__in=job_ids).only("slot", "status", "claims")}
        brought = set(ImportedFile.objects.filter(slot_key=spot.slot_id).values_list("name", flat=True))
        renders = []
        for held in entries:
            old = self.jobs.get(held.job) or self._made_up(spot, held)
            if not old.is_live:
                ours = held.job not in self.jobs or old in own
                renders.append(self._render(spot, held, old, ours, here.get(job_uuid(held.job)), brought))
        if any(render.file or render.job_is_new for render in renders):
            self.report.added.update(
                jobs=sum(render.job_is_new for render in renders),
                takes=sum(render.file is not None for render in renders),
            )
            if self.report.dry_run:
                self._rehearsed.update(render.old.id for render in renders if render.job_is_new)
            else:
                _save(spot, renders)

    def _render(
        self, spot: Spot, held: Held, old: OldJob, ours: bool, here: Job | None, brought: set[str]
    ) -> _Render:
        elsewhere = (here and here.slot_id != spot.slot_id) or held.job in self._rehearsed
        has_job = bool(held.job) and ours and not elsewhere
        # A job that was in flight at an earlier run has gone its own way here since.
        diverged = has_job and here and (here.claims or here.status != Status.COMPLETED)
        wanted = old.status == Status.COMPLETED and not diverged
        file = self._file(spot, held, old, brought) if wanted else None
        on_record = held.job in self.jobs or file is not None
        return _Render(old, has_job, has_job and not here and on_record, file)

    def _made_up(self, spot: Spot, held: Held) -> OldJob:
        """PortOS drops a job's row a day after it finishes."""
        noted = self.media.sidecar(held.job) if held.job else {}
        at = held.at or spot.updated_at
        params = {"prompt": held.prompt or printable(text_in(noted, "prompt"))}
        if model := printable(text_in(noted, "modelId")):
            params["modelId"] = model
        job = OldJob(held.job, spot.surface.medium, Status.COMPLETED, spot.owner, at, None, at, "", params)
        return replace(job, seed=seed_in(noted))

    def _file(self, spot: Spot, held: Held, old: OldJob, brought: set[str]) -> _File | None:
        """The render's file, unless it is here already or can't be had."""
        medium, missing = spot.surface.medium, ""
        names = (held.filename, old.filename, held.job and f"{held.job}.{EXTENSIONS[medium]}")
        for name in dict.fromkeys(filter(None, names)):
            self.media.mark_used(name)
            if name in brought:
                return None
            try:
                path = self.media.find(medium, name)
            except Invalid as error:
                self._note(Outcome.SKIPPED, spot, error.message)
                continue
            if path:
                brought.add(name)
                return self._described(spot, name, path)
            missing = missing or name
        if missing:
            self._note(Outcome.SKIPPED, spot, f"{medium}s/{missing} is missing.")
        return None

    def _described(self, spot: Spot, name: str, path: Path) -> _File | None:
        label = f"{spot.surface.medium}s/{name}"
        try:
            info, warning = describe(path, spot.surface.medium)
        except Invalid as error:
            self._note(Outcome.SKIPPED, spot, f"{label}: {error.message}")
        except OSError as error:
            self._note(Outcome.FAILED, spot, f"{label}: {error.strerror}.")
        else:
            if warning:
                self._note(Outcome.REPAIRED, spot, f"{label}: {warning} It is kept as it is.")
            return _File(name, path, info)
        return None

    def _note(self, outcome: Outcome, spot: Spot, message: str) -> None:
        self.report.note(outcome, spot.record, f"{spot.where}: {message}")


def _save(spot: Spot, renders: list[_Render]) -> None:
    with ExitStack() as stack:
        stored = {}
        for index, render in enumerate(renders):
            if render.file:
                content = stack.enter_context(render.file.path.open("rb"))
                stored[index] = stack.enter_context(storing(content, render.file.info.extension))
        with transaction.atomic():
            slot = lock_slot(spot.slot_id)
            jobs = [finished_job(render.old, spot) for render in renders if render.job_is_new]
            Job.objects.bulk_create(jobs)
            takes = {index: _add_take(spot, renders[index], file) for index, file in stored.items()}
            changes: dict[str, Any] = {"job": jobs[-1]} if jobs and not slot.job_id else {}
            if takes and (not slot.take_id or (len(renders) - 1 in takes and _is_untouched(slot))):
                changes |= {"take": takes[max(takes)], "chosen": renders[max(takes)].is_chosen}
            Slot.objects.filter(pk=slot.pk).update(**changes)
            arrivals = [("job", job.pk, {"status": job.status}) for job in jobs] + [
                ("take", take.pk, {"current": take.pk} if take == changes.get("take") else {})
                for take in takes.values()
            ]
            add_events(
                Event(action=f"{kind}.imported", target_key=pk, after=after, **keys_of(slot))
                for kind, pk, after in arrivals
            )


def _is_untouched(slot: Slot) -> bool:
    """Whether it still shows what an import put there, so that a file found later may take its place."""
    return not slot.chosen and ImportedFile.objects.filter(take=slot.take_id).exists()


def _add_take(spot: Spot, render: _Render, stored: StoredFile) -> Take:
    old, file = render.old, render.file
    assert file is not None
    job_id: UUID | None = job_uuid(old.id) if render.has_job else None
    stored.keep()
    take = Take.objects.create(
        slot_id=spot.slot_id,
        job_id=job_id,
        created_at=old.finished_at or old.queued_at,
        file=stored.name,
        content_type=file.info.content_type,
        width=file.info.width,
        height=file.info.height,
        fingerprint=spot.fingerprint,
        prompt=old.prompt,
        seed=old.seed,
        backend="portos",
        model=text_in(old.params, "modelId") or text_in(old.params, "model"),
    )
    ImportedFile.objects.create(name=file.name, slot_key=spot.slot_id, take=take)
    return take
