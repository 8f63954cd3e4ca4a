"""Every way of asking for a render meets the budget, and a batch says what it costs."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from media_jobs.backends import get_backend
from media_jobs.models import Batch, Job, Preset
from media_jobs.scheduling.slots import cancel_job
from media_jobs.spending.budgets import BudgetExceeded
from storyboards.models import Series
from storyboards.records.editing import edit
from storyboards.rendering.takes import upload_take
from tests.jobs import live_jobs, run
from tests.media_jobs.spending.helpers import budget, money, price, render, shots
from tests.scripted import png


@pytest.fixture(autouse=True)
def _priced(scripted, db):
    price("scripted", price="1")


def test_no_route_queues_work_past_a_budget(api, series, issue, wide, close):
    take, canceled = run(render(close)).take, render(wide)
    cancel_job(job_id=canceled.pk)
    upload_take(slot_id=close.start_frame_id, data=png("drawn"))
    edit(Series, series.pk, {"final_preset": Preset.objects.create(name="Oil", backend="scripted", price=2)})
    budget(series, "1")
    paths = [
        f"v1/shots/{wide.pk}/render/",
        f"v1/slots/{wide.start_frame_id}/render/",
        f"v1/takes/{take.pk}/reroll/",
        f"v1/jobs/{canceled.pk}/retry/",
        f"v1/issues/{issue.pk}/render/",
        f"v1/issues/{issue.pk}/finalise/",
        f"pipeline/issues/{issue.pk}/stages/storyboards/scenes/0/shots/0/render",
        f"media-jobs/{canceled.pk}/retry",
    ]

    statuses = {path: api.post(f"/api/{path}").status_code for path in paths}

    assert statuses == dict.fromkeys(paths, 402)
    assert (Job.objects.count(), Batch.objects.count(), money(series)) == (2, 0, (1, 0))


def test_admin_says_why_it_queues_nothing(admin_client, issue, wide):
    budget(None, "0.5")
    form = {"action": "render_needed", "_selected_action": issue.pk}
    page = admin_client.post(reverse("admin:storyboards_issue_changelist"), form, follow=True)
    assert "monthly budget has too little left, and this needs 1.00 USD" in page.text
    assert not Job.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_board_command_is_refused_before_it_renders(tmp_path):
    budget(None, "0.5")
    with pytest.raises(BudgetExceeded):
        call_command("board", "--example", "--out", tmp_path / "out")
    assert not Job.objects.exists()


def test_a_batch_tells_its_cost_before_during_and_after(api, api_as, series, issue, chase):
    shots(chase, 3)

    def ask(**body):
        return api.post(f"/api/v1/issues/{issue.pk}/render/", body | {"count": 2}).json()

    def figures(client=api):
        state = client.get(f"/api/v1/batches/{batch['batch']}/").json()
        return state["cost"], state["spent"], state["currency"]

    budget(series, "0")
    assert (ask(dry_run=True)["cost"], money(series)) == ("6.00", (0, 0))
    budget(series, None)
    batch = ask()
    price("scripted", price="5")
    assert (batch["cost"], batch["currency"], figures()) == ("6.00", "USD", ("6.00", "0.00", "USD"))

    first, second, _ = live_jobs()
    during = set()
    get_backend("scripted").meanwhile = lambda _: during.add(figures())
    run(first)
    cancel_job(job_id=second.pk)

    assert during == {("6.00", "0.00", "USD")}
    assert figures() == ("4.00", "2.00", "USD")
    assert figures(api_as("viewer")) == (None, None, "USD")
