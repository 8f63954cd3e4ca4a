"""What people do with a finished refinement: accept it, dismiss it, or put the previous text back.

The target's lock guards the state of all its refinements. Each call can be repeated.
"""

from uuid import UUID

from django.db import transaction

from media_jobs.common.errors import Conflict, NotFound
from media_jobs.events.actors import Actor, attributed
from media_jobs.events.log import add_event, keys_of
from storyboards.models import Refinement
from storyboards.records.editing import EditConflict, current_values, edit
from storyboards.records.lookups import lock
from storyboards.refining.refinement import REFINABLE
from storyboards.refining.rewrites import Refinable

State = Refinement.State


def find_refinement(refinement_id: UUID) -> Refinement:
    try:
        return Refinement.objects.select_related("slot").get(pk=refinement_id)
    except Refinement.DoesNotExist:
        raise NotFound(f"There is no refinement {refinement_id}.") from None


@attributed
@transaction.atomic
def accept_refinement(*, refinement_id: UUID, revision: int | None = None, actor: Actor = None) -> Refinement:
    """Make its text the description. What that replaces becomes its previous text, so it is not lost."""
    target, refinement = _lock(refinement_id)
    if refinement.state == State.APPLIED:
        return refinement
    edit(type(target), target.pk, {"description": refinement.text}, revision=revision)
    return _mark(refinement, state=State.APPLIED, previous_text=target.description)


@attributed
@transaction.atomic
def dismiss_refinement(*, refinement_id: UUID, actor: Actor = None) -> Refinement:
    _, refinement = _lock(refinement_id)
    _expect(refinement, State.SUGGESTED, State.DISMISSED, otherwise="Only a suggestion can be dismissed.")
    return _mark(refinement, state=State.DISMISSED)


@attributed
@transaction.atomic
def revert_refinement(*, refinement_id: UUID, actor: Actor = None) -> Refinement:
    """Restore the text that it replaced, unless that would erase a later edit."""
    target, refinement = _lock(refinement_id)
    _expect(refinement, State.APPLIED, State.REVERTED, otherwise="It has replaced no text.")
    if refinement.state == State.REVERTED:
        return refinement
    if target.description != refinement.text:
        raise EditConflict(
            "The description has changed since this refinement, and reverting would erase that change.",
            revision=target.revision,
            current=current_values(target),
        )
    edit(type(target), target.pk, {"description": refinement.previous_text})
    return _mark(refinement, state=State.REVERTED)


def _lock(refinement_id: UUID) -> tuple[Refinable, Refinement]:
    slot = find_refinement(refinement_id).slot
    target: Refinable = lock(REFINABLE[slot.role], slot.target_key)
    return target, find_refinement(refinement_id)


def _expect(refinement: Refinement, *states: State, otherwise: str) -> None:
    if refinement.state not in states:
        raise Conflict(f"This refinement is {refinement.state}. {otherwise}", state=refinement.state)


def _mark(refinement: Refinement, *, state: State, **changes: str) -> Refinement:
    Refinement.objects.filter(pk=refinement.pk).update(state=state, **changes)
    if state != refinement.state:
        values = {"before": {"state": refinement.state}, "after": {"state": state}}
        add_event(f"refinement.{state}", target_key=refinement.pk, **values, **keys_of(refinement.slot))
    return find_refinement(refinement.pk)
