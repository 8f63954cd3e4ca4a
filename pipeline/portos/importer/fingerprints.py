"""What an imported take must carry to be current on arrival, and to go stale with its target's next edit."""

from copy import copy

from django.db import transaction

from storyboards.backfill.plans import Plan, Row
from storyboards.models import Character, Place
from storyboards.prompts.bible import Bible
from storyboards.records.casting import cast_new
from storyboards.rendering.surfaces import surfaces_of


def fingerprints(plan: Plan) -> dict[str, str]:
    """By slot id, for a plan of live models. A deleted record is taken as it will be once restored.

    It also gives the plan's rows their casts, which the fingerprints depend on.
    """
    series = plan.book.series
    if not series.deleted_at:
        return _fingerprints(plan)
    with transaction.atomic():
        for model in (Character, Place):
            model.objects.filter(series=series, deleted_with=series.pk).update(deleted_at=None)
        found = _fingerprints(plan)
        transaction.set_rollback(True)
    return found


def _fingerprints(plan: Plan) -> dict[str, str]:
    bible = Bible(plan.book.series)
    cast_new([planned.row for planned in plan.rows], series_id=plan.book.series_id)
    return {
        str(surface.slot_id(row)): surface.fingerprint(row, bible)
        for row in _linked(plan)
        for surface in surfaces_of(type(row))
    }


def _linked(plan: Plan) -> list[Row]:
    """Live copies of the rows, which know one another as if they had been read from the database."""
    rows: dict[object, Row] = {}
    for planned in plan.rows:
        row = rows[planned.row.pk] = copy(planned.row)
        row.deleted_at = None
        row.live_shots, row.live_panels = [], []
        setattr(row, plan.book._meta.model_name, plan.book)
        if planned.kind == "shot":
            row.scene, row.continues = rows[row.scene_id], rows.get(row.continues_id)
            row.scene.live_shots.append(row)
        elif planned.kind == "panel":
            row.page = rows[row.page_id]
            row.page.live_panels.append(row)
    return list(rows.values())
