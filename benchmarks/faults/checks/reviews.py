"""Invariant 11: comments and approvals follow their shot, and an approval covers what was seen."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.work.clients import picture_of, take_of, with_shots
from benchmarks.faults.work.history import History

ASTRAY = "comments lost or on a wrong shot"
UNSEEN = "approvals of what was not seen"


def text_of(record: Mapping[str, Any]) -> tuple[object, ...]:
    """All that the run changes of what a verdict covers, from a row, an answer or a verdict."""
    lines = [speech["line"] for speech in record.get("dialogue", ())]
    return record.get("description"), record.get("duration_frames"), *lines


def heirs(evidence: Evidence) -> dict[str, str]:
    """By each slot of a shot that was merged, the slot that has its takes and comments now."""
    shots, found = {shot.id: shot for shot in evidence.shots}, {}
    for shot in evidence.shots:
        heir = shot
        while heir.merged_into:
            heir = shots[heir.merged_into]
            found |= {shot.slot: heir.slot, shot.speech: heir.speech}
    return found


def check_comments(history: History, evidence: Evidence) -> Iterator[Violation]:
    stored, heir_of = defaultdict(list), heirs(evidence)
    for comment in evidence.comments:
        stored[comment.text].append(comment)
    slot_of = {take.id: take.slot for take in evidence.takes}
    for request in history.unrefused("comment"):
        take, slot = request.asked["take"], request.target.slot
        # Undoing a merge sends a comment along with its take.
        slot = slot_of.get(take, "") if take and request.target.recut else heir_of.get(slot, slot)
        found = [(comment.slot, comment.take) for comment in stored[request.asked["text"]]]
        if found != [(slot, take)] and (found or request.acknowledged):
            yield Violation(ASTRAY, f"{request} belongs on slot {slot} and take {take}, but is on {found}")
    yield from _check_lists(history)


def check_verdicts(history: History, evidence: Evidence) -> Iterator[Violation]:
    operations, approved = history.by_number(), set()
    reviews = {change.key: change for change in evidence.changes if change.kind == "review"}
    for change in reviews.values():
        review, request = change.after, operations[change.operation]
        saw, covered = request.asked["saw"], (review["slot_id"], review["take_id"], text_of(review["seen"]))
        if covered != (request.target.slot, take_of(saw), text_of(saw)):
            yield Violation(UNSEEN, f"{request} saw {text_of(saw)}, but covers {covered}")
        if review["verdict"] == "approved":
            approved.add(covered)
    for request in history.acknowledged("approve", "retake"):
        if request.answer["id"] not in reviews:
            yield Violation(UNSEEN, f"the verdict of {request} is gone")
    for request in history.acknowledged("read", "edit", "read board"):
        for answer in request.answer.get("results", [request.answer]):
            for record in with_shots(answer):
                slot = picture_of(record)
                if (
                    slot.get("review") == "approved"
                    and (slot["id"], take_of(record), text_of(record)) not in approved
                ):
                    yield Violation(
                        UNSEEN, f"{request} showed {text_of(record)} as approved, which nobody did"
                    )


def _check_lists(history: History) -> Iterator[Violation]:
    """A list has each comment that was acknowledged before it, and none of another's. Pieces trade theirs."""
    written = defaultdict(list)
    for request in history.unrefused("comment"):
        written[request.target.id].append(request)
    for reading in history.acknowledged("read comments"):
        own, listed = written[reading.target.id], {comment["text"] for comment in reading.answer["results"]}
        due = {
            request.asked["text"] for request in own if request.acknowledged and request.end < reading.start
        }
        if not (reading.target.recut or due <= listed <= {request.asked["text"] for request in own}):
            yield Violation(
                ASTRAY, f"{reading} differs by {sorted(due ^ listed)} from what was written there"
            )
