"""The fault run's checks of invariants 7 to 11. Each passes a sound story, and catches a spoiled one."""

from decimal import Decimal
from types import SimpleNamespace as Row

import pytest

from benchmarks.faults.checks import choices, events, overreach, renders, results, reviews, spending
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.journal import SET_UP, Change
from benchmarks.faults.outside import Call, GPURender, Message
from benchmarks.faults.work.history import History, Operation
from benchmarks.faults.work.story import Target

SHOT = Target("shot", "shots", "ferry", "issue", "slot", "scene", optional=False, recut=True)
TEXT = {"description": "A gull.", "duration_frames": 48, "dialogue": []}
PLACED = TEXT | {"scene_id": "scene", "position": 0, "deleted_at": None, "timed_by": "person"}


class Story:
    """One shot, which shows the take "old". Each step is a transaction, a second after the last."""

    def __init__(self):
        self.history, self.rows, self.now = History(), {}, 0
        self.evidence = Evidence(1000, [], [], {}, [], [], {}, set(), {}, [])
        self.operation = SET_UP
        self.write("shot", "shot", **PLACED)
        self.write("slot", "slot", target_key="shot", take_id="old", chosen=False, pinned=False)

    def step(self, kind=None, status=200, answer=None, **asked):
        """With no `kind`, a worker's."""
        self.now += 1
        self.operation = self.now if kind else None
        if kind:
            operation = Operation(self.now, kind, SHOT, asked, self.now, self.now, status, answer, user="ada")
            self.history.operations.append(operation)
        return self

    def write(self, kind, key, **columns):
        before = self.rows.get(key, {})
        self.rows[key] = after = before | columns
        changes = self.evidence.changes
        changes.append(Change(len(changes), kind, key, before, after, self.now, self.now, self.operation))
        return self

    def log(self, action, actor="ada", **after):
        event = Row(id=self.now, transaction=self.now, action=action, actor=actor, target="shot", after=after)
        self.evidence.events.append(event)

    def ask(self, kind, **asked):
        self.step(kind, **asked).write("job", f"job {self.now}", slot_id="slot", status="queued")

    def choose(self):
        self.step("pick").write("slot", "slot", chosen=True, pinned=True)

    def approve(self, saw=TEXT):
        record = saw | {"start_frame": {"id": "slot", "take": {"id": "old"}}}
        self.step("approve", answer={"id": "review"}, saw=record)
        self.write("review", "review", slot_id="slot", take_id="old", verdict="approved", seen=TEXT)

    def land(self):
        self.step().write("slot", "slot", take_id="new")

    def attempt(self, job="job", **fields):
        usual = {
            "number": 1,
            "outcome": "completed",
            "error": "",
            "pid": 7,
            "started_at": 10,
            "finished_at": 20,
        }
        usual |= {"charge": "charge", "cost": Decimal(1), "billing": "billed"}
        self.evidence.attempts.append(Row(job=job, **usual | fields))
        self.evidence.jobs[job] = Row(
            id=job, slot=job, series="series", queue="openai", batch=None, start_from=None
        )

    def broken_by(self, check):
        return {violation.promise for violation in check(self.history, self.evidence)}


@pytest.fixture
def story():
    return Story()


STEPS = {
    "pick": Story.choose,
    "approve": Story.approve,
    "edit": lambda story: story.step("edit").write("shot", "shot", description="A crow."),
    "render": lambda story: story.ask("render"),
    "needed": lambda story: story.ask("batch", only="needed"),
    "all": lambda story: story.ask("batch", only="all"),
}


@pytest.mark.parametrize(
    ("steps", "may_land"),
    [
        ("needed", True),
        ("pick render", True),
        ("pick all", True),
        ("pick needed", False),
        ("render pick", False),
        ("approve render", True),
        ("approve edit all", True),
        ("approve all", False),
        ("render approve", False),
    ],
)
def test_a_render_replaces_a_chosen_or_approved_take_only_if_asked_to(story, steps, may_land):
    for step in steps.split():
        STEPS[step](story)
    story.land()
    assert story.broken_by(choices.check_choices) == (set() if may_land else {choices.REPLACED})


@pytest.mark.parametrize(
    ("kind", "status", "columns", "sound"),
    [
        ("import", 200, {"dialogue": [{"line": "Go."}]}, True),
        ("import", 200, {"description": "A crow."}, False),
        ("import", 200, {"duration_frames": 5}, False),
        ("timeline", 200, {"duration_frames": 5}, True),
        ("timeline", 409, {"duration_frames": 5}, False),
        ("timeline", 200, {"position": 1}, False),
        (None, 200, {"description": "A crow."}, False),
    ],
)
def test_a_draft_or_timeline_changes_only_what_its_author_did(story, kind, status, columns, sound):
    story.step(kind, status, shot="shot", reordered=False).write("shot", "shot", **columns)
    assert story.broken_by(overreach.check_changes) == (set() if sound else {overreach.OVERREACH})


@pytest.mark.parametrize(
    ("half", "sound"),
    [({}, True), ({"duration_frames": 19}, False), ({"dialogue": [{"line": "Go."}]}, False)],
)
def test_a_split_keeps_the_scenes_length_and_lines(story, half, sound):
    story.step("split").write("shot", "shot", duration_frames=30)
    story.write("shot", "half", **PLACED | {"duration_frames": 18} | half)
    assert story.broken_by(overreach.check_changes) == (set() if sound else {overreach.OVERREACH})


@pytest.mark.parametrize(
    ("outcome", "strikes", "outages", "wasted", "lost"),
    [
        ("completed", [], [], False, []),
        ("failed", [], [], True, []),
        ("released", [], [(12, 18)], True, []),
        ("released", [(7, 15)], [], False, []),
        ("lost", [(7, 15)], [], False, [results.STRUCK]),
        ("lost", [(8, 15)], [(12, 18)], False, [results.OUTAGE]),
        ("lost", [(7, 25)], [(22, 28)], False, [results.UNPROVOKED]),
    ],
)
def test_a_finished_render_lands_unless_its_worker_is_lost(story, outcome, strikes, outages, wasted, lost):
    story.attempt(outcome=outcome)
    evidence = story.evidence
    evidence.finishes.append(("job", 1))
    evidence.strikes.extend(strikes)
    evidence.outages.extend(outages)
    assert (any(results.check_results(evidence)), list(results.lost_leases(evidence))) == (wasted, lost)


def test_a_lease_that_ran_out_is_no_excuse_for_a_worker_that_went_on_to_another_job(story):
    story.attempt(outcome="lost")
    story.attempt("other", started_at=15)
    story.evidence.finishes.append(("job", 1))
    assert any(results.check_results(story.evidence))


@pytest.mark.parametrize(("life", "wasted"), [(0, True), (1, False)])
def test_a_gpu_server_renders_a_job_again_only_after_a_restart(story, life, wasted):
    story.evidence.gpu_renders.extend([GPURender("job", "", 8188, 0), GPURender("job", "", 8188, life)])
    assert any(results.check_results(story.evidence)) == wasted


@pytest.mark.parametrize(("amount", "overspent"), [(1.5, False), (0.5, True)])
def test_the_bill_stays_within_the_budget_of_its_time(story, amount, overspent):
    story.write("budget", "series", amount=amount).step("set budget").write("budget", "series", amount=9)
    story.attempt()
    story.evidence.bill.append(Call("job", 1, at=0.5))
    assert any(spending.check_budgets(story.evidence)) == overspent


@pytest.mark.parametrize(
    ("calls_at", "row", "sound"),
    [
        ([2], {}, True),
        ([], {"billing": "unknown"}, True),
        ([], {}, False),
        ([0.5], {}, False),
        ([2, 3], {}, False),
        ([2], {"cost": 0, "billing": "nothing"}, False),
    ],
)
def test_the_ledger_has_each_billed_call_beforehand(story, calls_at, row, sound):
    story.step().write("charge", "charge", cost=1)
    story.attempt(**row)
    story.evidence.bill.extend(Call("job", 1, at) for at in calls_at)
    assert any(spending.check_ledger(story.evidence)) != sound


@pytest.mark.parametrize(
    ("later", "event", "sound"),
    [
        (False, {}, True),
        (True, {}, False),
        (False, {"actor": ""}, False),
        (False, {"description": "A rook."}, False),
    ],
)
def test_a_change_has_its_event_in_its_transaction(story, later, event, sound):
    story.step("edit").write("shot", "shot", description="A crow.")
    (story.step("read") if later else story).log("shot.edited", **{"description": "A crow."} | event)
    assert story.broken_by(events.check_events) == (set() if sound else {events.UNLOGGED})


@pytest.mark.parametrize(
    ("arrivals", "sound"),
    [([("a", 0), ("a", 0)], True), ([], False), ([("a", 0), ("b", 0)], False), ([("a", 0), ("b", 5)], False)],
)
def test_each_event_reaches_the_receiver_under_one_id(story, arrivals, sound):
    story.log("shot.split")
    story.evidence.messages.extend(Message(key, event, "shot.split", True) for key, event in arrivals)
    assert any(events.check_messages(story.evidence)) != sound


@pytest.mark.parametrize(("slot", "sound"), [("heir's slot", True), ("slot", False)])
def test_comments_and_takes_follow_a_merged_shot(story, slot, sound):
    story.step("comment", text="Wetter.", take=None)
    story.step("upload").write("take", "take", slot_id="slot", job_id=None, copy_of=None)
    story.evidence.shots.append(Row(id="shot", slot="slot", speech="a", merged_into="heir"))
    story.evidence.shots.append(Row(id="heir", slot="heir's slot", speech="b", merged_into=None))
    story.evidence.comments.append(Row(slot=slot, take=None, text="Wetter."))
    story.evidence.takes.append(Row(id="take", slot=slot))
    broken = story.broken_by(reviews.check_comments) | story.broken_by(renders.check_whereabouts)
    assert broken == (set() if sound else {reviews.ASTRAY, renders.MISPLACED})


@pytest.mark.parametrize(("saw", "shown", "sound"), [(48, 48, True), (47, 48, False), (48, 47, False)])
def test_an_approval_covers_and_shows_only_what_was_seen(story, saw, shown, sound):
    story.approve(TEXT | {"duration_frames": saw})
    frame = {"id": "slot", "take": {"id": "old"}, "review": "approved"}
    story.step("read", answer=TEXT | {"duration_frames": shown, "start_frame": frame})
    assert story.broken_by(reviews.check_verdicts) == (set() if sound else {reviews.UNSEEN})
