"""Adding costumes and references. `rendering.sheets` gives a reference its picture."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet

from media_jobs.common.errors import Invalid
from media_jobs.events.actors import Actor, attributed
from storyboards import limits
from storyboards.models import Character, Costume, Place, Prop, Reference, Series
from storyboards.records.lookups import lock, save_new
from storyboards.records.validation import assign

Holder = Character | Costume | Place | Prop | Series


@attributed
@transaction.atomic
def create_costume(*, character_id: UUID, name: str, actor: Actor = None, **fields: Any) -> Costume:
    character = lock(Character, character_id)
    costume = Costume(character=character, series_id=character.series_id)
    assign(costume, {"name": name, **fields})
    save_new([costume], series_id=costume.series_id, issue_id=None)
    return costume


@transaction.atomic
def create_reference(model: type[Holder], holder_id: UUID, **fields: Any) -> Reference:
    """With no picture yet, and after those that its holder has."""
    holder = lock(model, holder_id)
    others = references_of(model, holder_id).filter(deleted_at=None)
    if others.count() >= limits.REFERENCES_PER_HOLDER:
        raise Invalid(
            f"A {model._meta.verbose_name} may have {limits.REFERENCES_PER_HOLDER} reference pictures. "
            "Delete one first."
        )
    above = {f"{name}_id": getattr(holder, f"{name}_id", None) for name in ("series", "character")}
    reference = Reference(**above | {f"{model._meta.model_name}_id": holder.pk})
    last = others.aggregate(last=Max("rank", default=-1))["last"]
    assign(reference, {"rank": min(last + 1, 2**31 - 1), **fields})
    save_new([reference], series_id=reference.series_id, issue_id=None)
    return reference


def references_of(model: type[Holder], holder_id: UUID) -> QuerySet[Reference]:
    """Its own, deleted ones too: not those of a series' characters, nor of a character's costumes."""
    name = str(model._meta.model_name)
    nearer = Reference.holders[: Reference.holders.index(name)]
    rows: QuerySet[Reference] = Reference.objects.filter(**{name: holder_id}, **dict.fromkeys(nearer))
    return rows
