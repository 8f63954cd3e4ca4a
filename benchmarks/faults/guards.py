"""Shotlock with one guard taken out. A checker that passes these proves nothing.

Each function patches the process that it runs in. They import late, since the run itself loads no Django.
"""

import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from django.apps import AppConfig


def targeted_writes() -> None:
    """An edit takes no lock, and writes back every field as it read it."""
    from storyboards.records.lookups import find

    def edit(model: Any, record_id: Any, changes: Any, revision: int | None = None) -> Any:
        record = find(model, record_id)
        fields = {name: getattr(record, name) for name in record.editable} | changes
        model.objects.filter(pk=record_id).update(**fields, revision=record.revision + 1)
        return record

    _replace("storyboards.api.views.base.edit", edit)


def revisions() -> None:
    """An edit ignores the revision that its author saw."""
    from storyboards.records.editing import edit

    _replace("storyboards.api.views.base.edit", lambda *args, revision: edit(*args))


def stable_ids() -> None:
    """A render lands on whatever now stands where its target stood."""
    from media_jobs.execution.claims import complete
    from media_jobs.scheduling.slots import lock_slot
    from storyboards.rendering.surfaces import SURFACES

    def land_by_index(claim: Any, **options: Any) -> Any:
        if not (slot := complete(claim, **options)):
            return None
        surface: Any = SURFACES[slot.role]
        target = surface.model.objects.get(pk=slot.target_key)
        if not (indexes := re.findall(r":(?:scene|shot)(\d+)", claim.job.owner)):
            return slot  # The owner of a still or a reading has none.
        there = surface.model.objects.filter(
            **{target.parent_field: target.parent_id}, position=indexes[-1]
        ).first()
        return lock_slot(surface.slot_id(there or target))

    _replace("media_jobs.execution.claims.complete", land_by_index)


def claims() -> None:
    """A worker starts on a job that was canceled while its message waited."""
    from media_jobs.execution.claims import Claim, claim
    from media_jobs.models import Job, Status

    def trust_the_message(job_id: Any, slot_id: Any) -> Claim | None:
        job = Job.objects.filter(pk=job_id, status=Status.CANCELED).first()
        return Claim(job, slot_id, job.claims + 1) if job else claim(job_id, slot_id)

    _replace("media_jobs.execution.claims.claim", trust_the_message)


def fencing() -> None:
    """An attempt may finish its job though that was canceled or claimed again."""
    from media_jobs.models import Job
    from media_jobs.scheduling.endings import END_JOBS

    _replace("media_jobs.execution.claims.Claim.held", lambda claim: Job.objects.filter(pk=claim.job.pk))
    before, fence, after = re.split(r"(AND job.status IN .*\n.*job.claims = .*\n)", END_JOBS)
    unfenced = f"{before}AND (%(claim)s::int IS NOT NULL OR true {fence}){after}"
    _replace("media_jobs.scheduling.endings.END_JOBS", unfenced)


def pins() -> None:
    """A render that was asked for before a pick displaces it."""
    from media_jobs.execution.claims import complete

    def unpinned(claim: Any, **options: Any) -> Any:
        if slot := complete(claim, **options):
            slot.pinned = False
        return slot

    _replace("media_jobs.execution.claims.complete", unpinned)


def choices() -> None:
    """A batch of stale frames covers those that were uploaded or picked."""
    from storyboards.rendering.planning import Planner

    def replacing(*asked: Any, **more: Any) -> Planner:
        return replace(Planner(*asked, **more), replace_chosen=True)

    _replace("storyboards.rendering.batches.Planner", replacing)


def approvals() -> None:
    """A batch covers takes that are approved."""
    _replace("storyboards.rendering.planning.Planner._keeps_approved", lambda planner, target: False)


def three_way_merge() -> None:
    """A draft writes all of its text, and not just what the writer changed."""
    from storyboards.revisions.merging import merge_text

    def overwrite(entry: Any, draft: Any) -> bool:
        changed = merge_text(entry, draft)
        entry.values["description"] = draft["description"]
        return changed

    _replace("storyboards.revisions.drafts.merge_text", overwrite)


def previews() -> None:
    """A timeline is applied though the board has changed since its preview."""
    from storyboards.conforming.timelines import import_timeline

    _replace(
        "storyboards.api.views.timelines.import_timeline", lambda preview, **rest: import_timeline(**rest)
    )


def holding() -> None:
    """A result that can't land at once is given up."""
    _replace("media_jobs.execution.takes.hold_until_landed", lambda run, land, size: land())


def chains() -> None:
    """A job doesn't wait for the picture that it starts from."""
    from media_jobs.models import Slot
    from media_jobs.scheduling.inputs import Inputs, resolve_inputs

    def impatient(job: Any) -> Inputs:
        inputs = resolve_inputs(job)
        return (
            inputs
            if Slot.objects.filter(pk__in=inputs.busy, take=None)
            else Inputs(inputs.sources, [], inputs.missing)
        )

    _replace("media_jobs.execution.claims.resolve_inputs", impatient)


def budgets() -> None:
    """No request or attempt is held against its budget."""
    for module in ("reservations", "ledger"):
        _replace(f"media_jobs.spending.{module}.check_budgets", lambda *args, **options: None)


def charging_ahead() -> None:
    """A call's cost goes into the ledger only once the call is over."""
    _replace("media_jobs.spending.ledger.charge_ahead", lambda *args: None)


def events() -> None:
    """An edit adds no event."""
    _replace("storyboards.records.history.edit_of", lambda record, columns: [])


def actors() -> None:
    """A request doesn't name its user."""
    _replace("pipeline.web.actors.name_the_actor", lambda get_response: get_response)


def redelivery() -> None:
    """A webhook's message is tried only once."""
    _replace("media_jobs.webhooks.sending.BACKOFF", ())


def comment_moves() -> None:
    """A merge leaves the comments on the shot that it deletes."""
    from storyboards.models import Comment

    _replace("storyboards.cutting.belongings.Comment", SimpleNamespace(objects=Comment.objects.none()))


def seen_text() -> None:
    """A verdict covers the text as it stands, whatever its reviewer saw."""
    _replace("storyboards.review.approvals.check_revision", lambda *args, **options: None)


def lock_order() -> None:
    """A move locks its own row first, and not its issue."""
    from storyboards.records.lookups import lock

    _replace("storyboards.records.ordering.lock_issue_of", lock)


def republishing() -> None:
    """Nobody looks for messages that Redis has lost."""
    _replace("media_jobs.sweeper.republishing.GRACE", 10**6)


def file_cleanup() -> None:
    """A file that didn't land is forgotten."""
    from media_jobs.models import LooseFile

    _replace("media_jobs.filestore.files.discard", lambda name: LooseFile.objects.filter(name=name).delete())


GUARDS: dict[str, Callable[[], None]] = {
    remove.__name__.replace("_", "-"): remove
    for remove in (
        targeted_writes,
        revisions,
        stable_ids,
        claims,
        fencing,
        pins,
        choices,
        approvals,
        three_way_merge,
        previews,
        holding,
        chains,
        budgets,
        charging_ahead,
        events,
        actors,
        redelivery,
        comment_moves,
        seen_text,
        lock_order,
        republishing,
        file_cleanup,
    )
}


class Sabotage(AppConfig):
    """Removes the chosen guards in each of the run's processes."""

    name = "benchmarks.faults"

    def ready(self) -> None:
        if sys.argv[1] in ("worker", "sweeper"):
            _start_whenever_asked()
            _replace("media_jobs.webhooks.sending.BACKOFF", (1,) * 1000)  # A run can't wait for hours.
        for guard in os.environ.get("FAULT_RUN_WITHOUT", "").split():
            GUARDS[guard]()


def _start_whenever_asked() -> None:
    """They would refuse to while the database is down. This way, any exit is a violation."""
    from media_jobs.execution.runner import persistently
    from media_jobs.pool.joining import join

    _replace("pipeline.cli.apply_migrations", lambda: None)
    _replace(
        "pipeline.processes.celery_worker.join",
        lambda *args: persistently(partial(join, *args), forever=True),
    )


def _replace(name: str, replacement: object) -> None:
    patch(name, replacement).start()
