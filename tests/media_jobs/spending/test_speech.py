"""A reading takes a request for each line, and has one ledger row for each attempt."""

from decimal import Decimal

import pytest
from django.db.models.functions import Now

from media_jobs.common.errors import ShotlockError
from media_jobs.models import Charge, Job, Outage
from storyboards.records.audit import audit
from storyboards.rendering.options import RenderOptions
from storyboards.services import speak
from tests.generators.openai import failure
from tests.jobs import drain, run
from tests.media_jobs.spending.helpers import amounts, budget, ledger, money, price
from tests.sounds import tone
from tests.storyboards.speech.helpers import says


@pytest.fixture
def shot(chase, speech_server):
    """Its lines have 30 and 10 characters, and the whole costs 0.40."""
    price("openai-speech", price_per_million_characters=10_000)
    return says(chase, ("MARA", "a" * 30), ("TOM", "b" * 10 + " (beat)"))


def test_a_reading_costs_its_characters_and_its_price_once(series, issue, shot):
    price("openai-speech", price=1)
    assert speak(issue_id=issue.pk).cost == Decimal("1.40")
    assert money(series) == amounts("0", "1.40")
    drain()
    assert (ledger(), Charge.objects.get().usage) == ([(Decimal("1.40"), "billed")], {"characters": 40})
    assert (money(series), audit()) == (amounts("1.40", "0"), [])


def test_a_reading_that_is_held_up_half_way_is_paid_for_once(series, issue, shot, speech_server):
    budget(series, 1)
    speech_server.answers += [(200, tone(0.1)), failure(429)]
    speak(issue_id=issue.pk)
    assert run(Job.objects.get()).status == "queued"
    Outage.objects.update(retry_at=Now())
    Job.objects.update(run_after=None)
    assert run(Job.objects.get()).status == "completed"
    assert ledger() == [(Decimal("0.30"), "billed"), (Decimal("0.10"), "billed")]
    assert (money(series), audit()) == (amounts("0.40", "0"), [])


@pytest.mark.parametrize(("status", "row"), [(400, (0, "nothing")), (500, (Decimal("0.40"), "unknown"))])
def test_a_refusal_is_free_and_a_doubt_counts_as_spent(issue, shot, speech_server, status, row):
    speech_server.answers += [failure(status)]
    speak(issue_id=issue.pk)
    run(Job.objects.get())
    assert ledger() == [row]


def test_a_budget_holds(series, issue, shot, speech_server):
    budget(series, "0.39")
    with pytest.raises(ShotlockError) as over:
        speak(issue_id=issue.pk)
    price("openai-speech", price_per_million_characters=None)
    with pytest.raises(ShotlockError) as unpriced:
        speak(issue_id=issue.pk)
    assert (over.value.code, "price" in unpriced.value.message) == ("PIPELINE_BUDGET_EXCEEDED", True)
    assert (Job.objects.count(), speech_server.requests) == (0, [])


def test_piper_needs_no_price_and_is_in_the_ledger(settings, tiny_voices, series, issue, shot):
    piper = settings.SHOTLOCK_BACKENDS["piper"] | {"OPTIONS": {"folder": tiny_voices}}
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {"piper": piper}
    budget(series, 0)
    speak(issue_id=issue.pk, options=RenderOptions(backend="piper"))
    drain()
    row = Charge.objects.get()
    assert (row.backend, row.cost, row.usage, Job.objects.get().status) == (
        "piper",
        None,
        {"characters": 40},
        "completed",
    )
