"""Shotlock with one guard taken out at a time. A race test that passes against these proves nothing."""

import re

import pytest
from django.db import transaction

from media_jobs.execution import claims
from media_jobs.models import Slot
from media_jobs.scheduling import broker
from media_jobs.scheduling.enqueue import enqueuing
from media_jobs.scheduling.slots import lock_slot, lock_slots
from storyboards.admin import records as admin_records
from storyboards.api.views import base as api_base
from storyboards.records import editing
from storyboards.records.lookups import find
from storyboards.records.validation import assign
from storyboards.rendering import renders
from storyboards.rendering.surfaces import SURFACES


def whole_list_write_back(monkeypatch):
    """Reads every stamp in the issue, and writes them all back with its own."""

    def enqueue(draft, **_):
        slots = list(Slot.objects.all())
        _, job = draft()
        with enqueuing() as queue:
            lock_slots([slot.pk for slot in slots])
            Slot.objects.bulk_update(slots, ["job"])
            job.slot = lock_slot(job.slot_id)
            queue.submit([job])
        return job

    monkeypatch.setattr(renders, "enqueue", enqueue)


def lookup_by_position(monkeypatch):
    """Stamps whatever is now where the target was when it was read."""

    def enqueue(draft, **_):
        target, job = draft()
        with enqueuing() as queue:
            job.slot = lock_slot(_slot_at(target, target.position, job.slot.role))
            queue.submit([job])
        return job

    monkeypatch.setattr(renders, "enqueue", enqueue)


def landing_by_position(monkeypatch):
    """Lands the take by the index in the job's owner string."""
    complete = claims.complete

    def land_by_index(claim, **options):
        slot = complete(claim, **options)
        target = SURFACES[slot.role].model.objects.get(pk=slot.target_key)
        index = int(re.findall(r":(?:scene|shot|page)(\d+)", claim.job.owner)[-1])
        return lock_slot(_slot_at(target, index, slot.role))

    monkeypatch.setattr(claims, "complete", land_by_index)


def _slot_at(item, position, role):
    there = type(item).objects.get(**{item.parent_field: item.parent_id}, position=position)
    return SURFACES[role].slot_id(there)


def no_revoke(monkeypatch):
    monkeypatch.setattr(broker, "revoke", lambda job_ids: None)


def no_gate(monkeypatch):
    """The worker's claim doesn't wait for the enqueuing transaction."""
    return {"SCRIPTED_IMPORTS": "tests.races.worker_without_gate"}


def no_claim(monkeypatch):
    """The worker renders whatever it has a message for."""
    return {"SCRIPTED_IMPORTS": "tests.races.worker_without_claim"}


def full_row_save(monkeypatch):
    """Both an edit and a stamp save the whole record as they read it, its stamps included."""

    def edit(model, record_id, changes, revision=None):
        record = find(model, record_id)
        slots = list(Slot.objects.filter(pk__in=record.slot_ids))
        editing.clean(record, changes)
        assign(record, changes)
        with transaction.atomic():
            for row in (record, *slots):
                row.save()
        return record

    def enqueue(draft, **_):
        target, job = draft()
        with enqueuing() as queue:
            target.save()
            job.slot = lock_slot(job.slot_id)
            queue.submit([job])
        return job

    monkeypatch.setattr(api_base, "edit", edit)
    monkeypatch.setattr(admin_records, "edit", edit)
    monkeypatch.setattr(renders, "enqueue", enqueue)


def also_against(flaw):
    """Run the test on Shotlock, and again on the flawed version, where one of its assertions must fail."""
    must_fail = pytest.mark.xfail(raises=AssertionError, strict=True, reason=flaw.__name__)
    cases = [pytest.param(None, id="real"), pytest.param(flaw, id=flaw.__name__, marks=must_fail)]
    return lambda test: pytest.mark.usefixtures("flaw")(
        pytest.mark.parametrize("flaw", cases, indirect=True)(test)
    )
