"""What has changed since an approval that is now outdated."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from media_jobs.models import Slot
from storyboards.models import tree
from storyboards.rendering import reading
from storyboards.rendering.takes import surface_of
from storyboards.rendering.verdicts import Seen, State, covered, reviews_in, seen, standing_of
from storyboards.review.comparison import reworded, text_changes
from storyboards.review.differences import Change


def outdated_by(slot: Slot) -> dict[UUID, list[Change]]:
    """By review, for the one approval that the slot shows as outdated. Empty in any other state."""
    if not (reviews := reviews_in([slot.pk]).get(slot.pk)):
        return {}
    surface = surface_of(slot)
    target = reading.find_target(surface.model, slot.target_key, deleted_too=True)
    standing = standing_of(surface, target, reviews)
    if standing.state != State.OUTDATED or (review := standing.review) is None:
        return {}
    text, take_id = covered(surface, seen(target)), surface.slot(target).take_id
    changes = list(text_changes(review.seen, text))
    if part := tree.part_of(surface.model):
        noun = str(part._meta.verbose_name)
        changes += _in_parts(noun, review.seen.get("parts", []), text.get("parts", []))
    if review.take_id != take_id:
        changes.insert(0, Change(surface.field, "Take", review.take_id, take_id, is_take=True))
    return {review.pk: changes}


def _in_parts(noun: str, before: list[Seen], after: list[Seen]) -> Iterator[Change]:
    """An approval keeps its parts' texts and not their ids, so they are matched by position."""
    if len(before) != len(after):
        change = reworded("parts", str(len(before)), str(len(after)))
        yield msgspec.structs.replace(change, name=f"Number of {noun}s", before=len(before), after=len(after))
        return
    for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
        for change in text_changes(old, new):
            yield msgspec.structs.replace(change, name=f"{change.name} of {noun} {number}")
