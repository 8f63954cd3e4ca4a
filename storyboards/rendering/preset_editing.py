"""Adding, changing and deleting presets. None of it reaches a job that is already queued."""

import hashlib
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from media_jobs.common.errors import NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event
from media_jobs.models import Preset
from storyboards.models import Series
from storyboards.records.editing import edit
from storyboards.records.lookups import for_update
from storyboards.records.validation import duplicates_refused
from storyboards.rendering.preset_fields import EDITABLE, WORKFLOWS, assign, values_of


def no_preset(preset_id: object) -> NotFound:
    return NotFound(f"There is no preset {preset_id}.", code="PIPELINE_PRESET_NOT_FOUND")


def find_preset(name_or_id: UUID | str) -> Preset:
    """By its id, or by its name in any case."""
    try:
        which = Q(pk=UUID(str(name_or_id)))
    except ValueError:
        which = Q(name__iexact=name_or_id)
    if preset := Preset.objects.live().filter(which).first():
        return preset
    raise no_preset(name_or_id)


@attributed
@duplicates_refused()
@transaction.atomic
def create_preset(*, name: str, backend: str, actor: Actor = None, **fields: Any) -> Preset:
    """`fields` are `model`, the prices, the two workflows, and render options such as `steps`."""
    preset = Preset()
    assign(preset, {"name": name, "backend": backend, **fields})
    preset.save(force_insert=True)
    given = {name: value for name, value in _for_the_log(preset).items() if value not in (None, "")}
    add_event("preset.created", target_key=preset.pk, after=given)
    return preset


@attributed
@duplicates_refused()
@transaction.atomic
def edit_preset(*, preset_id: UUID, changes: Mapping[str, Any], actor: Actor = None) -> Preset:
    """Change only the named fields and options. None or a blank clears one."""
    preset = _lock(preset_id)
    old = _for_the_log(preset)
    assign(preset, changes)
    new = _for_the_log(preset)
    if changed := [name for name in new if new[name] != old[name]]:
        preset.save(update_fields=[*EDITABLE, "options"])
        before, after = ({name: values[name] for name in changed} for values in (old, new))
        add_event("preset.edited", target_key=preset.pk, before=before, after=after)
    return preset


@attributed
@transaction.atomic
def delete_preset(*, preset_id: UUID, actor: Actor = None) -> None:
    """Series that had chosen it go back to their back end. Jobs and spending keep its name."""
    for series in list(for_update(series_using(preset_id))):
        cleared = {
            name: None
            for name in ("rough_preset", "final_preset")
            if series.serializable_value(name) == preset_id
        }
        edit(Series, series.pk, cleared)
    preset = _lock(preset_id)
    Preset.objects.filter(pk=preset_id).update(deleted_at=Now())
    after = {"deleted": True, "name": preset.name}
    add_event("preset.deleted", target_key=preset_id, before={"deleted": False}, after=after)


def series_using(preset_id: UUID) -> Any:
    return Series.objects.live().filter(Q(rough_preset=preset_id) | Q(final_preset=preset_id))


def _lock(preset_id: UUID) -> Preset:
    if preset := Preset.objects.live().select_for_update(no_key=True).filter(pk=preset_id).first():
        return preset
    raise no_preset(preset_id)


def _for_the_log(preset: Preset) -> dict[str, Any]:
    """A workflow is long, and may hold a node's key, so a digest stands for it."""
    values = values_of(preset)
    digests = {
        name: hashlib.sha256(values[name].encode()).hexdigest()[:12] for name in WORKFLOWS if values[name]
    }
    return values | digests
