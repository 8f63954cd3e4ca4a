"""Queues a job that was in flight, under its old id and with its old prompt, on the back end set here."""

from dataclasses import replace
from typing import Any

import msgspec
from django.db.models import Q

from media_jobs.backends.orders import Cut, Medium, Reel, Staging
from media_jobs.models import Job, Priority, Slot, Take
from media_jobs.scheduling.enqueue import enqueuing
from media_jobs.scheduling.slots import lock_slot
from pipeline.portos.files import takes_named
from pipeline.portos.importer.job_rows import PARAMS, portable_options
from pipeline.portos.importer.matching import DELETED, SUPERSEDED
from pipeline.portos.importer.spots import Spot
from pipeline.portos.reader.jobs import OldJob, job_uuid, text_in
from storyboards.backfill.entries import Tell, as_number
from storyboards.models import DEFAULT_SECONDS, Cover, Page, Scene
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible
from storyboards.prompts.briefs import Brief, NothingToRender
from storyboards.prompts.comics import PAGE_ASPECT
from storyboards.records.lookups import lock
from storyboards.rendering.drafting import Unserved, draft_job
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.reading import find_target, series_of
from storyboards.rendering.surfaces import Target


class Requeuer:
    def __init__(self) -> None:
        #: After one failed publish, the rest are left to the sweeper.
        self.broker_is_up = True

    def requeue(self, old: OldJob, spot: Spot, tell: Tell) -> str:
        """Returns why the job is no longer wanted, or nothing if it was queued.

        An earlier run may have been cut off before it got here, and people may have worked since.
        """
        target = find_target(spot.surface.model, spot.target_id, slots=False, deleted_too=True)
        if target.deleted_at:
            return DELETED
        try:
            job = _draft(old, spot, target, tell)
        except NothingToRender:
            return "Neither it nor its target has any text to render."
        with enqueuing(broker_is_up=self.broker_is_up) as queue:
            if lock(spot.surface.model, spot.target_id, deleted_too=True).deleted_at:
                return DELETED
            job.slot = slot = lock_slot(spot.slot_id)
            if slot.jobs.filter(~Q(payload__has_key=PARAMS)).exists():
                return SUPERSEDED
            queue.submit([job])
            if slot.pinned:  # The job was asked for before someone chose that take.
                Slot.objects.filter(pk=slot.pk).update(pinned=True)
        self.broker_is_up = queue.broker_is_up
        return ""


def _draft(old: OldJob, spot: Spot, target: Target, tell: Tell) -> Job:
    if target.issue:  # On this copy only. A lock refuses new requests, and this one was accepted before.
        target.issue.storyboard_locked = target.issue.comic_locked = False
    bible = Bible(series_of(target))
    brief = _brief(old, spot, target, bible)
    surface = replace(spot.surface, brief=lambda *_: brief)
    words = RenderOptions(prompt=old.prompt, negative_prompt=text_in(old.params, "negativePrompt"))

    def draft(options: dict[str, Any]) -> Job:
        return draft_job(surface, target, bible, msgspec.structs.replace(words, **options))

    def served(options: dict[str, Any], name: str) -> Job | None:
        try:
            return draft(options)
        except Unserved as refusal:
            tell(f"{refusal.message} It is rendered without its {name}.")
            return None

    job, options = None, portable_options(old)
    if start := takes_named(old.start_image).filter(slot__series_key=spot.series_id).first():
        if job := served(options | _starting_from(start, old), "start image"):
            job.inputs[str(start.slot_id)] = str(start.pk)
    elif old.start_image:
        tell(f"It is rendered without its start image, {old.start_image}, which was not imported.")
    job = job or served(options, "size and seed") or draft({})

    job.id, job.owner, job.queued_at = job_uuid(old.id), old.owner, old.queued_at
    job.priority = Priority.BATCH
    job.fingerprint = spot.fingerprint  # As on arrival, so that an edit made since leaves the result stale.
    # A retry composes its prompt anew, like any other.
    job.options = {name: value for name, value in job.options.items() if name in options}
    job.payload[PARAMS] = old.params
    return job


def _starting_from(take: Take, old: OldJob) -> dict[str, Any]:
    strength = as_number(old.params.get("initImageStrength"))
    return {"start_from": take.slot_id, "strength": strength if strength and 0 < strength <= 1 else None}


def _brief(old: OldJob, spot: Spot, target: Target, bible: Bible) -> Brief:
    """The target's layout, for the back ends that draw from one, with nothing that PortOS didn't ask for.

    There a shot never started from the frame that it continues, so that frame may well not exist.
    """
    try:
        brief = spot.surface.brief(target, bible)
    except NothingToRender:
        if not old.prompt.strip():
            raise
        return _from_prompt_alone(old.prompt, spot, target, bible)
    negative_prompt = "" if "negativePrompt" in old.params else brief.negative_prompt
    return msgspec.structs.replace(brief, start_from=None, negative_prompt=negative_prompt)


def _from_prompt_alone(prompt: str, spot: Spot, target: Target, bible: Bible) -> Brief:
    staging = Staging(description=prompt)
    aspect = (
        PAGE_ASPECT if isinstance(target, Page | Cover) else parse_aspect_ratio(bible.series.aspect_ratio)
    )
    if not (isinstance(target, Scene) and spot.surface.medium == Medium.VIDEO):
        return Brief(prompt=prompt, layout=staging, aspect=aspect)
    cut, rate = Cut(staging=staging, frames=target.issue.frames(DEFAULT_SECONDS)), target.issue.rate
    return Brief(prompt=prompt, layout=Reel(cuts=(cut,), frame_rate=rate.as_integer_ratio()), aspect=aspect)
