"""Each render lands once, on its target, or not at all. None starts unwanted, and none is left stuck."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from benchmarks.faults.checks.reviews import heirs
from benchmarks.faults.checks.writes import LOST
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.work.history import History, Operation
from benchmarks.faults.work.story import Target

MISPLACED = "takes on a wrong target"
UNWANTED = "takes landed twice or too late"
ORPHANS = "orphans queued or started"
STUCK = "jobs stuck"
FILES = "stray or missing files"

SINGLES = ("render", "speak")
#: In the error of a job that rightly fails with attempts left.
_HOPELESS = ("image that it starts from", "PIPELINE_BUDGET_EXCEEDED")


def check_requests(history: History, evidence: Evidence) -> Iterator[Violation]:
    """The jobs and uploads that exist are those that were accepted, and perhaps some that were in doubt."""
    by_seed = defaultdict(list)
    for job in evidence.jobs.values():
        by_seed[job.seed].append(job)
    for seed in by_seed.keys() - {request.asked["seed"] for request in history.unrefused(*SINGLES, "batch")}:
        yield Violation(ORPHANS, f"job {by_seed[seed][0].id} comes from no request, or from a refused one")
    for request in history.acknowledged(*SINGLES):
        found = [(job.id, job.slot) for job in by_seed[request.asked["seed"]]]
        if found != [(request.answer["id"], request.target.slot)]:
            yield Violation(LOST, f"{request} was given job {request.answer['id']}, but there are {found}")
    for request in history.acknowledged("batch"):
        if (count := len(by_seed[request.asked["seed"]])) != request.answer["queued"]:
            yield Violation(LOST, f"{request} was told of {request.answer['queued']} jobs, but has {count}")
    takes = {take.id for take in evidence.takes}
    for request in history.acknowledged("upload"):
        if request.answer["id"] not in takes:
            yield Violation(LOST, f"the take of {request} is gone")


def check_takes(targets: Sequence[Target], evidence: Evidence) -> Iterator[Violation]:
    by_slot, adopted = {target.slot: target for target in targets}, _adoptions(evidence)
    by_slot |= {shot.speech: by_slot[shot.slot] for shot in evidence.shots if shot.slot in by_slot}
    pieces = _slots_of_pieces(targets, evidence)
    for take in evidence.takes:
        if not (caption := evidence.captions.get(take.file)):
            yield Violation(FILES, f"the file of take {take.id} is missing or not whole")
            continue
        if scene := pieces.get(take.slot):
            fits = all(
                name.startswith(scene.name) for name in filter(None, [caption.subject, caption.started_from])
            )
        elif target := by_slot.get(take.slot):
            fits = caption.subject == target.name and caption.started_from in ("", target.continues)
        else:
            fits = False
        if not fits:
            yield Violation(MISPLACED, f"slot {take.slot} holds {caption}")
        if take.job:
            last = (take.job, evidence.jobs[take.job].claims)
            if caption.job != take.job or not (caption.claim == last[1] or last in adopted):
                yield Violation(UNWANTED, f"take {take.id} is not from its job's last claim: {caption}")
    originals = (take for take in evidence.takes if not take.copy_of)
    landings = Counter(caption.job for take in originals if (caption := evidence.captions.get(take.file)))
    for job in evidence.jobs.values():
        if landings[job.id] != (job.status == "completed"):
            yield Violation(UNWANTED, f"job {job.id} is {job.status}, and has {landings[job.id]} takes")


def check_whereabouts(history: History, evidence: Evidence) -> Iterator[Violation]:
    """A take arrives in the slot that was asked for, and leaves it only in a merge."""
    operations, heir_of = history.by_number(), heirs(evidence)
    now = {take.id: take.slot for take in evidence.takes}
    for change in evidence.changes:
        if change.kind == "take" and not change.before and not change.after["copy_of"]:
            job = evidence.jobs.get(change.after["job_id"])
            asked = job.slot if job else operations[change.operation].target.slot
            if (change.after["slot_id"], now.get(change.key)) != (asked, heir_of.get(asked, asked)):
                yield Violation(MISPLACED, f"{change} was for slot {asked}, and is in {now.get(change.key)}")


def check_endings(history: History, evidence: Evidence) -> Iterator[Violation]:
    """Nothing is claimed or lands after a cancel, a delete or a newer request was acknowledged."""
    endings = _endings(history)
    for attempt in evidence.attempts:
        if (ending := endings.get(attempt.job)) and attempt.started_at > ending.end:
            yield Violation(ORPHANS, f"job {attempt.job} was claimed after {ending}")
    for take in evidence.takes:
        if (ending := endings.get(take.job)) and (ending.kind == "cancel" or take.created_at > ending.end):
            yield Violation(UNWANTED, f"job {take.job} landed in spite of {ending}")
    for job in evidence.jobs.values():
        if job.status in ("queued", "running"):
            yield Violation(STUCK, f"job {job.id} is still {job.status}")
        elif job.status == "failed" and job.attempts < 3 and not any(why in job.error for why in _HOPELESS):
            yield Violation(STUCK, f"job {job.id} was given up after {job.attempts} attempts: {job.error}")


def check_starts(evidence: Evidence) -> Iterator[Violation]:
    claims = {(attempt.job, attempt.number) for attempt in evidence.attempts}
    for (job, claim), count in Counter(evidence.starts).items():
        if count > ((job, claim) in claims):
            yield Violation(ORPHANS, f"the back end started job {job} without a claim of its own")


def check_files(evidence: Evidence) -> Iterator[Violation]:
    takes = [PurePosixPath(take.file) for take in evidence.takes]
    thumbnails = {f"thumbnails/{take.parent.name}/{take.stem}.jpg" for take in takes}
    for name in sorted(evidence.files - set(map(str, takes)) - thumbnails):
        yield Violation(FILES, f"no take holds {name}")


def _adoptions(evidence: Evidence) -> set[tuple[str, int]]:
    """The claims that collected what an earlier one had sent to a GPU server."""
    return {(attempt.job, attempt.number) for attempt in evidence.attempts if attempt.adopted}


def _slots_of_pieces(targets: Sequence[Target], evidence: Evidence) -> dict[str, Target]:
    """With each one's scene."""
    scenes = {target.id: target for target in targets if target.recut}
    pieces = (shot for shot in evidence.shots if shot.scene in scenes)
    return {slot: scenes[shot.scene] for shot in pieces for slot in (shot.slot, shot.speech)}


def _endings(history: History) -> dict[str, Operation]:
    """For each job that a client was given, the first acknowledged operation that must have ended it."""
    endings = {cancel.asked["job"]: cancel for cancel in history.acknowledged("cancel")}
    first_tried: dict[int, float] = {}
    for request in history.unrefused(*SINGLES):
        first_tried.setdefault(request.asked["seed"], request.start)
    earlier: defaultdict[str, list[Operation]] = defaultdict(list)
    for operation in sorted(history.acknowledged(*SINGLES, "delete"), key=lambda operation: operation.end):
        start = min(operation.start, first_tried.get(operation.asked.get("seed", 0), math.inf))
        requests = earlier[operation.target.id]
        for request in [request for request in requests if request.end < start]:
            if operation.kind in ("delete", request.kind):
                endings.setdefault(request.answer["id"], operation)
                requests.remove(request)
        if operation.kind != "delete":
            requests.append(operation)
    return endings
