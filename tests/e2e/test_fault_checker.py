"""The fault run's checks of invariants 1 to 6, against a small history that is spoiled in each way."""

from collections import namedtuple
from dataclasses import replace
from types import SimpleNamespace as Row

import pytest

from benchmarks.faults.checks import verdict as checker
from benchmarks.faults.checks.choices import REPLACED
from benchmarks.faults.checks.renders import FILES, MISPLACED, ORPHANS, STUCK, UNWANTED
from benchmarks.faults.checks.writes import LOST
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.pictures import Caption
from benchmarks.faults.work import story
from benchmarks.faults.work.history import History, Operation

Scene = namedtuple("Scene", "id position revision description")
QUAY, LOFT = (
    story.Target(name, "scenes", name, "issue", f"{name}'s slot", name, optional=False)
    for name in ("quay", "loft")
)
FILE = "takes/aa/one.png"


def job(**fields):
    return Row(**{"queue": "witness", "batch": None, "start_from": None} | fields)


def attempt(**fields):
    return Row(**{"outcome": "", "adopted": False, "pid": 1, "charge": "row"} | fields)


def take(**fields):
    return Row(copy_of=None, **fields)


class Run:
    """Two edits of the quay, a render of it that lands, and one of the loft that is canceled in time."""

    def __init__(self):
        self.history = History()
        self.first_edit, self.last_edit = self.edit(1), self.edit(2)
        self.render = self.add("render", QUAY, {"seed": 1}, {"id": "landed"})
        self.add("render", LOFT, {"seed": 2}, {"id": "canceled"})
        self.add("cancel", LOFT, {"job": "canceled"})
        self.landed = job(id="landed", slot=QUAY.slot, status="completed", claims=1, seed=1)
        self.canceled = job(id="canceled", slot=LOFT.slot, status="canceled", claims=0, seed=2)
        self.evidence = Evidence(
            gathered_at=1000,
            scenes=[Scene("quay", 0, 3, story.description("quay", 2)), Scene("loft", 1, 1, "Here loft.")],
            shots=[],
            jobs={"landed": self.landed, "canceled": self.canceled},
            attempts=[attempt(job="landed", number=1, started_at=22)],
            takes=[take(id="take", slot=QUAY.slot, job="landed", file=FILE, created_at=23)],
            current_takes={QUAY.slot: "take", LOFT.slot: None},
            files={FILE},
            captions={FILE: Caption("quay", story.description("quay", 2), "landed", 1)},
            starts=[("landed", 1)],
            log="",
            deaths=[],
            audit=[],
        )

    def add(self, kind, target, asked=None, answer=None, status=200):
        """Operations take a second each, ten seconds apart."""
        number = len(self.history.operations)
        operation = Operation(number, kind, target, asked or {}, 10 * number, 10 * number + 1, status, answer)
        self.history.operations.append(operation)
        return operation

    def edit(self, number, **options):
        return self.add(
            "edit", QUAY, {"description": story.description("quay", number)}, seen(number), **options
        )

    def store(self, **fields):
        self.evidence.scenes[0] = self.evidence.scenes[0]._replace(**fields)

    def caption(self, **fields):
        caption = {
            "subject": "quay",
            "description": story.description("quay", 2),
            "job": "landed",
            "claim": 1,
        }
        self.evidence.captions[FILE] = Caption(**caption | fields)

    def broken_promises(self, **changes):
        verdict = checker.check([QUAY, LOFT], self.history, replace(self.evidence, **changes))
        return {violation.promise for violation in verdict.violations}


def seen(edit):
    return {
        "id": "quay",
        "position": 0,
        "description": story.description("quay", edit),
        "still": {"take": None},
    }


def test_a_sound_history_passes():
    assert Run().broken_promises() == set()


@pytest.mark.parametrize(("status", "shows", "broken"), [(503, 2, []), (503, 3, []), (409, 3, [LOST])])
def test_a_write_in_doubt_may_show_or_not_but_a_refused_one_may_not(status, shows, broken):
    run = Run()
    run.edit(3, status=status)
    run.store(description=story.description("quay", shows))
    assert run.broken_promises() == set(broken)


@pytest.mark.parametrize(("only", "broken"), [("all", []), ("needed", [REPLACED])])
def test_only_a_batch_that_asks_to_may_cover_a_pick(only, broken):
    run = Run()
    run.add("pick", QUAY, {"take": "take"})
    run.add("batch", QUAY, {"only": only, "seed": 3}, {"queued": 1})
    evidence, file = run.evidence, "takes/bb/two.png"
    evidence.jobs["later"] = job(id="later", slot=QUAY.slot, status="completed", claims=1, seed=3)
    evidence.takes.append(take(id="cover", slot=QUAY.slot, job="later", file=file, created_at=70))
    evidence.captions[file] = Caption("quay", story.description("quay", 2), "later", 1)
    evidence.current_takes[QUAY.slot] = "cover"
    assert run.broken_promises() == set(broken)


@pytest.mark.parametrize(("adopted", "broken"), [(True, []), (False, [UNWANTED])])
def test_an_earlier_attempts_picture_may_land_only_if_it_was_adopted(adopted, broken):
    run = Run()
    run.landed.claims = 2
    run.evidence.attempts.append(attempt(job="landed", number=2, started_at=22.5, adopted=adopted))
    assert run.broken_promises() == set(broken)


def two_edits_from_one_revision(run):
    run.first_edit.asked["revision"] = run.last_edit.asked["revision"] = 1


def a_move_that_never_happened(run):
    answer = {"id": "loft", "position": 0, "description": "Here loft.", "still": {"take": None}}
    run.add("move", LOFT, {"after": None}, answer)


def a_version_of_old_text(run):
    run.add("version", QUAY, answer={"id": "round"})
    scenes = [("quay", story.description("quay", 1)), ("loft", "Here loft.")]
    run.evidence.versions["round"] = {
        "scenes": [{"id": pk, "seen": {"description": text}, "takes": {}, "parts": []} for pk, text in scenes]
    }


DAMAGE = {
    "a version of old text": (LOST, a_version_of_old_text),
    "an edit undone": (LOST, lambda run: run.store(description=story.description("quay", 1))),
    "an edit undone for a while": (LOST, lambda run: run.add("read", QUAY, answer=seen(1))),
    "two edits from one revision": (LOST, two_edits_from_one_revision),
    "a move undone": (LOST, a_move_that_never_happened),
    "a delete undone": (LOST, lambda run: run.add("delete", LOFT)),
    "an accepted job missing": (LOST, lambda run: run.evidence.jobs.pop("canceled")),
    "a picture of old text": (LOST, lambda run: run.caption(description=story.description("quay", 1))),
    "a picture of another scene": (MISPLACED, lambda run: run.caption(subject="loft")),
    "a picture from another's frame": (MISPLACED, lambda run: run.caption(started_from="loft")),
    "a take landed twice": (UNWANTED, lambda run: run.evidence.takes.append(run.evidence.takes[0])),
    "a take of an overtaken attempt": (UNWANTED, lambda run: vars(run.landed).update(claims=2)),
    "a take in spite of a cancel": (UNWANTED, lambda run: run.add("cancel", QUAY, {"job": "landed"})),
    "a job of a refused request": (ORPHANS, lambda run: vars(run.render).update(status=409)),
    "a start with no claim": (ORPHANS, lambda run: run.evidence.starts.append(("rolled back", 1))),
    "two starts on one claim": (ORPHANS, lambda run: run.evidence.starts.append(("landed", 1))),
    "a claim after a cancel": (
        ORPHANS,
        lambda run: run.evidence.attempts.append(attempt(job="canceled", number=1, started_at=500)),
    ),
    "a job left queued": (STUCK, lambda run: vars(run.canceled).update(status="queued")),
    "a stray file": (FILES, lambda run: run.evidence.files.add("takes/bb/two.png")),
    "half a file": (FILES, lambda run: run.evidence.captions.clear()),
    "a 500": (checker.CRASHES, lambda run: run.add("read", QUAY, status=500)),
    "a dead worker": (checker.CRASHES, lambda run: run.evidence.deaths.append("worker 2")),
    "a finding": (checker.AUDIT, lambda run: run.evidence.audit.append({"id": "", "message": ""})),
}


@pytest.mark.parametrize(("promise", "spoil"), DAMAGE.values(), ids=DAMAGE)
def test_the_checker_catches(promise, spoil):
    run = Run()
    spoil(run)
    assert promise in run.broken_promises()


def test_the_checker_catches_a_deadlock_that_a_retry_has_hidden():
    log = "WARNING media_jobs.runner: The database is not answering: deadlock detected"
    assert Run().broken_promises(log=log) == {checker.DEADLOCKS}
