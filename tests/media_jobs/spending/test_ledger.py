from base64 import b64encode
from decimal import Decimal

import pytest

from media_jobs.backends import get_backend
from media_jobs.backends.billing import usage_in
from media_jobs.common.errors import Invalid
from media_jobs.events.actors import acting_as
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Charge, Job, Preset
from media_jobs.scheduling.slots import cancel_job
from media_jobs.spending.budgets import BudgetExceeded
from media_jobs.spending.prices import cost_of
from storyboards.models import Shot
from storyboards.records.editing import edit
from storyboards.refining.refinement import refine_now, suggest_prompts
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO
from tests.generators.openai import completion, failure
from tests.generators.server import png
from tests.jobs import drain, fresh, run
from tests.media_jobs.spending.helpers import amounts, budget, ledger, money, openai_backend, price, render

TOKENS = {"price_per_million_input_tokens": "10", "price_per_million_output_tokens": "40", "ceiling": "0.5"}


def picture(count=1, **more):
    return 200, {"data": [{"b64_json": b64encode(png(8, 8)).decode()}] * count, **more}


def chat_answer(text="Rain.", **options):
    status, body = completion(text, **options)
    return status, body | {"usage": {"prompt_tokens": 1000, "completion_tokens": 500}}


def test_a_render_is_reserved_then_spent_at_the_price_that_it_was_queued_at(series, wide, scripted):
    price("scripted", price="0.04")
    with acting_as("mara"):
        job = render(wide)
    price("scripted", price="9")
    assert money(series) == amounts("0", "0.04")
    during = []
    get_backend("scripted").meanwhile = lambda _: during.extend([ledger(), money(series)])

    run(job)

    assert during == [[(Decimal("0.04"), "unknown")], amounts("0", "0.04")]
    assert money(series) == money() == amounts("0.04", "0")
    row = Charge.objects.get()
    assert (row.requested_by, row.backend, row.billing, row.attempt.job) == (
        "mara",
        "scripted",
        "billed",
        job,
    )


def test_work_with_no_price_has_a_row_with_no_cost_which_outlives_a_purge(wide, scripted):
    run(render(wide))
    run(render(wide))
    assert purge(Rule(keep=0, event_days=0)).takes == 1
    assert ledger() == [(None, "nothing")] * 2


def test_a_preset_prices_its_work_and_the_back_end_prices_the_rest(series, chase, wide, close, scripted):
    price("scripted", price="1", price_per_second="0.10")
    dear = Preset.objects.create(name="Dear", backend="scripted", price=3)
    plain = Preset.objects.create(name="Plain", backend="scripted")
    for shot in (wide, close):
        edit(Shot, shot.pk, {"duration_frames": 36})
    jobs = [render(wide, preset=dear.pk, count=4), render(close, preset=plain.pk)]
    jobs.append(request_render(SCENE_VIDEO, chase.pk))

    assert tuple(job.reserved for job in jobs) == amounts("12", "1", "0.30")
    unsaved = [Job(kind=job.kind, queue=job.queue, payload=job.payload, preset=job.preset) for job in jobs]
    assert cost_of(unsaved) == Decimal("13.30")
    drain()
    assert money(series) == amounts("13.30", "0")


@pytest.mark.parametrize(
    ("answer", "cost", "billing"),
    [
        (failure(400), 0, "nothing"),
        (failure(429), 0, "nothing"),
        (failure(503), 0, "nothing"),
        (failure(500), 1, "unknown"),
        (failure(502), 1, "unknown"),
        (None, 1, "unknown"),
        ((200, {"data": []}), 1, "billed"),
        ((200, {"data": [{"b64_json": "bm90IGEgcGljdHVyZQ=="}]}), 1, "billed"),
    ],
)
def test_a_failure_is_free_only_if_the_server_surely_did_no_work(wide, paid, answer, cost, billing):
    price("openai", price="1")
    paid.answers.append(answer)
    assert run(render(wide)).status != "completed"
    assert ledger() == [(cost, billing)]


def test_a_server_that_is_down_costs_nothing_and_the_job_keeps_its_reservation(series, wide, paid):
    price("openai", price="1")
    paid.stop()
    assert run(render(wide)).status == "queued"
    assert (ledger(), money(series)) == ([(0, "nothing")], (0, 1))


def test_hang_ups_that_are_taken_for_an_outage_still_count(series, wide, paid):
    price("openai", price="1")
    paid.answers += [None] * 3
    jobs = [run(render(wide)) for _ in range(3)]
    assert jobs[-1].history.get().outcome == "released"
    assert ledger() == [(1, "unknown")] * 3


def test_tokens_reserve_the_ceiling_and_settle_at_what_was_reported(series, wide, close, paid):
    price("openai", **TOKENS)
    usage = {"input_tokens": 100, "output_tokens": 4000, "input_tokens_details": {"text_tokens": 100}}
    paid.answers += [picture(usage=usage), picture()]
    jobs = [render(wide), render(close)]
    assert money(series) == (0, 1)

    list(map(run, jobs))

    assert ledger() == [(Decimal("0.161"), "billed"), (Decimal("0.5"), "unknown")]
    assert Charge.objects.earliest("pk").usage["input_tokens_details.text_tokens"] == 100


def test_a_server_s_usage_is_kept_only_where_it_is_a_count():
    junk = {"input_tokens": -5, "output_tokens": 10**30, "a": True, "b": "7", "c\0": 1, "d": [1], "ok": 3}
    assert usage_in({"usage": junk}) == {"ok": 3}
    assert usage_in({"usage": None}) == usage_in([]) == {}


def test_a_price_by_the_hour_applies_to_the_time_taken(wide, scripted):
    price("scripted", price_per_gpu_hour="3600", ceiling="100")
    get_backend("scripted").meanwhile = lambda control: control.sleep(0.05)
    run(render(wide))
    row = Charge.objects.get()
    assert row.cost == Decimal(f"{row.seconds:.3f}") >= Decimal("0.05")


@pytest.mark.parametrize(
    "units", [{"price": "-1"}, {"price": "NaN"}, {"price_per_gpu_hour": "2"}, {"tip": "1"}]
)
def test_a_bad_price_is_refused(db, units):
    with pytest.raises(Invalid):
        price("openai", **units)


def test_candidates_cost_what_was_made_of_them(series, wide, close, paid, settings):
    price("openai", price="1")
    paid.answers += [failure(400, param="n"), picture(), picture(2), failure(429)]
    assert run(render(wide, count=4)).status == "completed"
    assert (ledger(), money(series)) == ([(3, "billed")], (3, 0))

    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | openai_backend(paid.url, dialect="localai")
    paid.answers += [picture(), None]
    run(render(close, count=4))
    assert ledger()[1] == (2, "unknown")


def test_a_cancel_frees_a_queued_job_but_not_one_that_was_sent(series, wide, close, scripted):
    price("scripted", price="1")
    cancel_job(job_id=render(wide).pk)
    assert money(series) == (0, 0)

    job = render(close)
    get_backend("scripted").meanwhile = lambda _: cancel_job(job_id=job.pk)
    run(job)
    assert (fresh(job).status, money(series)) == ("canceled", (1, 0))


def test_every_chat_call_has_a_row(series, wide, chat_server):
    price("refinements", **TOKENS)
    chat_server.answers += [failure(400, param="max_tokens"), chat_answer()]
    chat_server.answers += [chat_answer("Snow."), chat_answer(finish_reason="length")]

    refine_now(Shot, wide.pk)
    with acting_as("mara"):
        assert suggest_prompts(Shot, wide.pk, count=2) == ["Snow."]

    assert ledger() == [(Decimal("0.03"), "billed")] * 3
    direct = Charge.objects.filter(attempt=None, requested_by="mara").order_by("pk")
    assert [row.answered for row in direct] == [True, False]
    assert money(series) == amounts("0.09", "0")


def test_suggestions_stop_at_the_budget_and_keep_what_is_paid_for(series, wide, chat_server):
    budget(series, "2")
    with pytest.raises(BudgetExceeded, match="chat server has no price"):
        suggest_prompts(Shot, wide.pk)
    price("refinements", price="1")
    chat_server.answers += [chat_answer("Rain."), chat_answer("Snow."), chat_answer("Fog.")]

    assert suggest_prompts(Shot, wide.pk, count=3) == ["Rain.", "Snow."]
    for call in (suggest_prompts, refine_now):
        with pytest.raises(BudgetExceeded):
            call(Shot, wide.pk)
    assert ledger() == [(1, "billed")] * 2
