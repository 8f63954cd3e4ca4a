"""Each render lands once, on its target, or not at all. None starts unwanted, and none is left stuck."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from benchmarks.faults.check_writes import LOST
from benchmarks.faults.evidence import Evidence, Violation
from benchmarks.faults.history import History, Operation
from benchmarks.faults.story import Target

MISPLACED = "takes on a wrong target"
UNWANTED = "takes landed twice or too late"
ORPHANS = "orphans queued or started"
STUCK = "jobs stuck"
FILES = "stray or missing files"


def check_requests(history: History, evidence: Evidence) -> Iterator[Violation]:
    """The jobs and uploads that exist are those that were accepted, and perhaps some that were in doubt."""
    by_seed = defaultdict(list)
    for job in evidence.jobs.values():
        by_seed[job.seed].append(job)
    for seed in by_seed.keys() - {request.asked["seed"] for request in history.unrefused("render", "batch")}:
        yield Violation(ORPHANS, f"job {by_seed[seed][0].id} comes from no request, or from a refused one")
    for request in history.acknowledged("render"):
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
    by_slot = {target.slot: target for target in targets}
    for take in evidence.takes:
        if not (caption := evidence.captions.get(take.file)):
            yield Violation(FILES, f"the file of take {take.id} is missing or not whole")
            continue
        target = by_slot.get(take.slot)
        if not target or caption.subject != target.name or caption.started_from not in ("", target.continues):
            yield Violation(MISPLACED, f"{target.name if target else take.slot} holds {caption}")
        if take.job and (caption.job, caption.claim) != (take.job, evidence.jobs[take.job].claims):
            yield Violation(UNWANTED, f"take {take.id} is not from its job's last claim: {caption}")
    landings = Counter(
        caption.job for take in evidence.takes if (caption := evidence.captions.get(take.file))
    )
    for job in evidence.jobs.values():
        if landings[job.id] != (job.status == "completed"):
            yield Violation(UNWANTED, f"job {job.id} is {job.status}, and has {landings[job.id]} takes")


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
        elif job.status == "failed" and job.attempts < 3 and "image that it starts from" not in job.error:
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


def _endings(history: History) -> dict[str, Operation]:
    """For each job that a client was given, the first acknowledged operation that must have ended it."""
    endings = {cancel.asked["job"]: cancel for cancel in history.acknowledged("cancel")}
    first_tried: dict[int, float] = {}
    for request in history.unrefused("render"):
        first_tried.setdefault(request.asked["seed"], request.start)
    earlier: defaultdict[str, list[Operation]] = defaultdict(list)
    for operation in sorted(history.acknowledged("render", "delete"), key=lambda operation: operation.end):
        start = min(operation.start, first_tried.get(operation.asked.get("seed", 0), math.inf))
        requests = earlier[operation.target.id]
        for request in [request for request in requests if request.end < start]:
            endings.setdefault(request.answer["id"], operation)
            requests.remove(request)
        if operation.kind == "render":
            requests.append(operation)
    return endings
