from datetime import date, timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from media_jobs.common.clock import ago
from media_jobs.models import Batch, Budget, Charge, Event, Job, MonthlyTotal, Reservation
from media_jobs.monitoring.causes import cause_of
from media_jobs.spending.budgets import BudgetExceeded
from media_jobs.spending.reservations import reserving
from media_jobs.sweeper.recovery import sweep
from storyboards.records.creation import create_issue, create_scene, create_series
from storyboards.rendering import batches
from storyboards.rendering.batches import Only, render_batch, retry_batch
from storyboards.rendering.options import RenderOptions
from tests.generators.openai import failure
from tests.jobs import drain, fresh, run
from tests.media_jobs.spending.helpers import budget, ledger, money, price, render, shots


@pytest.fixture
def priced(scripted, db):
    price("scripted", price="1")
    return scripted


def turn_the_month():
    MonthlyTotal.objects.update(month=date(2000, 1, 1))
    Charge.objects.update(at=F("at") - timedelta(days=40))
    Budget.objects.exclude(warned_in=None).update(warned_in=date(2000, 1, 1))


def test_a_refused_request_queues_nothing_and_cancels_nothing(api, series, wide, priced):
    budget(series, "1.50")
    first = render(wide)
    events = Event.objects.count()

    answer = api.post(f"/api/v1/shots/{wide.pk}/render/", {"count": 2}, format="json")

    assert (answer.status_code, answer.data["code"]) == (402, "PIPELINE_BUDGET_EXCEEDED")
    assert "has 1.50 USD left, and this needs 2.00 USD" in answer.data["error"]
    assert (Job.objects.get(), fresh(first).status, Event.objects.count()) == (first, "queued", events)
    render(wide)  # It has the money of the job that it supersedes.
    assert money(series) == (0, 1)


def test_the_installation_s_budget_covers_all_series_and_its_figures_are_not_told(owner, wide, priced):
    budget(None, "1.77")
    other = create_issue(series_id=create_series(name="Other", owner=owner).pk, title="One")
    render(shots(create_scene(issue_id=other.pk, slugline="INT. HALL"), 1)[0])
    with pytest.raises(BudgetExceeded, match="The installation's monthly budget has too little left"):
        render(wide)


def test_a_batch_is_queued_whole_or_not_at_all(series, issue, chase, priced, monkeypatch):
    monkeypatch.setattr(batches, "CHUNK", 2)
    shots(chase, 5)
    budget(series, "4")
    with pytest.raises(BudgetExceeded):
        render_batch(issue_id=issue.pk, only=Only.ALL)
    assert not Job.objects.exists()
    assert not Batch.objects.exists()

    budget(series, "5")
    render_batch(issue_id=issue.pk, only=Only.ALL)
    again = render_batch(issue_id=issue.pk, only=Only.ALL, options=RenderOptions(prompt="[refuse]"))
    assert (again.queued, money(series), Reservation.objects.count()) == (5, (0, 5), 0)

    drain()
    with pytest.raises(BudgetExceeded):
        retry_batch(batch_id=again.id)
    assert money(series) == (5, 0)


def test_the_sweeper_frees_what_a_dead_batch_had_reserved(series, priced):
    with reserving(series.pk, [Job(kind="image", queue="scripted")] * 3):
        sweep()
        assert money(series) == (0, 3)
        Reservation.objects.update(expires_at=ago(1))
        assert sweep() == {"free_dead_reservations": 1}
        assert money(series) == (0, 0)


def test_an_automatic_retry_needs_a_reservation_of_its_own(series, wide, close, priced):
    budget(series, "3")
    failing, other = render(wide, prompt="[fail]"), render(close)

    failing = [run(failing) for _ in range(3)][-1]

    assert priced.started == [str(failing.pk)] * 2
    assert (failing.status, cause_of(failing.error)) == ("failed", "budget")
    assert "PIPELINE_BUDGET_EXCEEDED" in failing.error
    assert "USD" not in failing.error
    assert (run(other).status, money(series)) == ("completed", (3, 0))


def test_a_job_that_met_a_busy_server_keeps_its_place(series, wide, close, paid):
    price("openai", price="1")
    budget(series, "1")
    paid.answers.append(failure(429, headers={"Retry-After": "0"}))
    job = run(render(wide))
    with pytest.raises(BudgetExceeded):
        render(close)
    assert (run(job).status, ledger()) == ("completed", [(0, "nothing"), (1, "billed")])


def test_a_budget_that_is_set_under_queued_jobs_runs_those_that_fit(series, chase, priced):
    jobs = [render(shot) for shot in shots(chase, 3)]
    budget(series, "2")
    assert [run(job).status for job in jobs] == ["completed", "completed", "failed"]
    assert (len(priced.started), money(series)) == (2, (2, 0))


def test_under_a_budget_a_paid_back_end_needs_a_price(series, wide, close, paid):
    early = render(close)
    budget(series, "0")
    with pytest.raises(BudgetExceeded, match="openai back end has no price"):
        render(wide)
    assert (cause_of(run(early).error), paid.drawn) == ("no_price", [])

    assert render(wide, backend="sketch").is_live
    price("openai", price="0")
    assert (run(render(wide)).status, ledger()[-1][0]) == ("completed", 0)


def test_another_series_budget_refuses_nothing(owner, wide, paid):
    budget(create_series(name="Other", owner=owner), "0")
    assert run(render(wide)).status == "completed"


def test_a_new_month_starts_from_what_is_still_queued(series, chase, priced):
    budget(series, "2")
    first, second, third, fourth = shots(chase, 4)
    run(render(first))
    waiting = render(second)

    turn_the_month()

    assert money(series) == (0, 1)
    render(third)
    with pytest.raises(BudgetExceeded):
        render(fourth)
    run(waiting)
    assert money(series) == (1, 1)


def test_each_budget_warns_once_a_month_with_no_amount(series, wide, priced):
    budget(series, "5")
    budget(None, "6")
    warnings = Event.objects.filter(action="budget.nearly_spent").order_by("pk")

    def spend(count):
        for _ in range(count):
            run(render(wide))
        return [event.series_key for event in warnings.all()]

    assert spend(3) == []
    assert spend(1) == [series.pk]
    assert spend(1) == [series.pk, None]
    turn_the_month()
    assert spend(4) == [series.pk, None, series.pk]
    assert set(warnings[0].after) == {"scope", "month", "percent"}


def test_work_with_no_price_makes_no_query_for_spending(wide, paid):
    paid.answers.append(failure(400))
    with CaptureQueriesContext(connection) as queries:
        run(render(wide))
        run(render(wide))
    tables = ("charge", "budget", "defaultprice", "monthlytotal", "reservation")
    touching = [
        query["sql"] for query in queries if any(f"media_jobs_{name}" in query["sql"] for name in tables)
    ]
    assert len(touching) == 4
    assert all(sql.lstrip().startswith("WITH job AS") for sql in touching)


def test_a_check_never_adds_up_the_ledger(series, wide, priced):
    budget(series, "100000")
    Charge.objects.bulk_create(Charge(series_key=series.pk, backend="old", cost=1) for _ in range(3000))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE media_jobs_charge")

        def rows_read():
            cursor.execute(
                "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables "
                "WHERE relname = 'media_jobs_charge'"
            )
            return cursor.fetchone()[0]

        before = rows_read()
        run(render(wide))
        assert rows_read() - before < 50
