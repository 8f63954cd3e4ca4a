"""Requests, retries and crashes against one budget."""

import os
import signal
import threading
from contextlib import suppress

import pytest
from django.db import transaction
from django.db.models import Q, Sum

from media_jobs.backends import get_backend
from media_jobs.common.clock import ago
from media_jobs.models import Attempt, Charge, Event, Job, MonthlyTotal
from media_jobs.scheduling.slots import cancel_job, end_live_jobs
from media_jobs.spending import budgets, reservations
from media_jobs.spending.budgets import BudgetExceeded
from media_jobs.sweeper.leases import requeue_expired_leases
from media_jobs.sweeper.recovery import sweep
from storyboards.records.audit import audit
from storyboards.records.creation import create_issue, create_scene, create_series
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch
from tests.jobs import live_jobs, run
from tests.media_jobs.spending.helpers import budget, ledger, money, openai_backend, price, render, shots
from tests.processes import wait_until
from tests.races.naive import also_against
from tests.races.threads import elsewhere, start, together, until_blocked_or_done

pytestmark = pytest.mark.django_db(transaction=True)


def unlocked_budgets(monkeypatch):
    read = budgets._budgets_over
    monkeypatch.setattr(budgets, "_budgets_over", lambda series_key, lock: read(series_key, lock=False))


def nothing_set_aside(monkeypatch):
    monkeypatch.setattr(batches, "reserving", lambda series_key, jobs: reservations.reserving(series_key, []))


@pytest.fixture
def priced(scripted, settings):
    settings.SHOTLOCK_BACKOFF_SECONDS = 0
    price("scripted", price="1")
    return scripted


def try_render(shot):
    with suppress(BudgetExceeded):
        return render(shot)


def another_series_shot():
    issue = create_issue(series_id=create_series(name="Other").pk, title="One")
    return shots(create_scene(issue_id=issue.pk, slugline="INT. HALL"), 1)[0]


@also_against(unlocked_budgets)
@pytest.mark.parametrize("whose", ["series", "installation"])
def test_two_requests_for_the_last_of_a_budget(series, wide, close, priced, monkeypatch, whose):
    budget(series if whose == "series" else None, "1")
    rival_shot = close if whose == "series" else another_series_shot()
    check, rivals = reservations.check_budgets, []

    def check_then_let_a_rival_in(*args):
        check(*args)
        monkeypatch.setattr(reservations, "check_budgets", check)
        rivals.append(until_blocked_or_done(start(lambda: try_render(rival_shot))))

    monkeypatch.setattr(reservations, "check_budgets", check_then_let_a_rival_in)
    render(wide)

    assert (rivals[0].result(30), money()) == (None, (0, 1))


@also_against(nothing_set_aside)
def test_nobody_takes_a_batch_s_money_between_its_chunks(issue, chase, priced, monkeypatch):
    shots(chase, 4)
    rival_shot, enqueuing = another_series_shot(), batches.enqueuing
    budget(None, "4")

    def let_a_rival_in(**options):
        elsewhere(lambda: try_render(rival_shot))
        return enqueuing(**options)

    monkeypatch.setattr(batches, "CHUNK", 2)
    monkeypatch.setattr(batches, "enqueuing", let_a_rival_in)

    assert (render_batch(issue_id=issue.pk, only=Only.ALL).queued, money()) == (4, (0, 4))


def test_a_cancel_and_work_with_no_price_never_wait_for_a_budget(series, wide, close, priced):
    budget(None, "5")
    job = render(wide)
    with transaction.atomic():
        budgets.check_budgets(series.pk, 1)
        elsewhere(lambda: cancel_job(job_id=job.pk))
        assert elsewhere(lambda: run(render(close, backend="sketch", width=64))).status == "completed"


def test_a_late_result_after_a_lost_lease_counts_once_for_each_call(series, wide, priced):
    job, backend = render(wide), get_backend("scripted")

    def be_overtaken(_):
        backend.meanwhile = None
        Job.objects.update(lease_expires_at=ago(1))
        requeue_expired_leases()
        elsewhere(lambda: run(job))

    backend.meanwhile = be_overtaken
    run(job)

    assert (len(priced.started), ledger(), money(series)) == (2, [(1, "billed")] * 2, (2, 0))


def test_requests_batches_cancels_and_workers_meet_with_no_deadlock(series, issue, chase, priced, caplog):
    targets = [*shots(chase, 5), another_series_shot()]
    budget(series, "12")
    budget(None, "14")

    def work(shot):
        for turn in range(6):
            with suppress(BudgetExceeded):
                job = render(shot)
                run(job) if turn % 3 else end_live_jobs(Q(pk=job.pk))

    def batch():
        for _ in range(4):
            with suppress(BudgetExceeded):
                render_batch(issue_id=issue.pk, only=Only.ALL)

    together(batch, *(lambda shot=shot: work(shot) for shot in targets))

    assert "deadlock" not in caplog.text
    assert sum(money(series)) <= 12
    assert 0 < len(priced.started) == money()[0] <= sum(money()) <= 14
    assert audit() == []


def test_clients_race_for_a_budget_while_workers_are_killed(
    series, chase, openai_server, settings, start_worker
):
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | openai_backend(openai_server.url)
    settings.SHOTLOCK_IMAGE_BACKEND = "openai"
    price("openai", price="1")
    budget(series, "12")
    calls, answer, counting = [], openai_server.answer, threading.Lock()

    def kill_some_callers(request):
        with counting:
            calls.append(elsewhere(lambda: MonthlyTotal.objects.get().cost))
            if len(calls) in (2, 7):
                running = Attempt.objects.filter(finished_at=None).values_list("worker", flat=True)
                for process in elsewhere(lambda: list(running)):
                    with suppress(ProcessLookupError):
                        os.kill(int(process.rpartition(":")[2]), signal.SIGKILL)
        return answer(request)

    openai_server.answer = kill_some_callers
    env = {"SHOTLOCK_OPENAI_URL": openai_server.url, "SHOTLOCK_OPENAI_MODEL": "painter"}
    start_worker("--queue", "openai", "--concurrency", "2", env=env | {"SHOTLOCK_LEASE_SECONDS": "1.5"})
    targets = shots(chase, 24)
    together(*(lambda mine=targets[n::8]: list(map(try_render, mine)) for n in range(8)))
    wait_until(lambda: (sweep(), not live_jobs())[1], 90)

    counted = Charge.objects.filter(cost__gt=0)
    assert Attempt.objects.filter(outcome="lost").count() >= 2
    assert counted.filter(billing="billed").count() <= len(calls) <= counted.count() <= 12
    assert all(in_ledger >= number for number, in_ledger in enumerate(calls, 1))
    assert money(series) == (counted.aggregate(cost=Sum("cost"))["cost"], 0)
    assert Event.objects.filter(action="budget.nearly_spent").count() == 1
    assert all("PIPELINE_BUDGET_EXCEEDED" in job.error for job in Job.objects.exclude(status="completed"))
