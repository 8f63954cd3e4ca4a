import csv
import io
from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from media_jobs.backends import get_backend
from media_jobs.events.actors import acting_as
from media_jobs.models import INSTALLATION, Budget, Charge, DefaultPrice, Event, MonthlyTotal, Preset
from media_jobs.scheduling.slots import cancel_job
from media_jobs.spending import reports
from media_jobs.spending.budgets import budget_of
from storyboards.models import Series
from storyboards.records.audit import audit
from storyboards.records.creation import create_series
from storyboards.records.editing import edit
from storyboards.rendering.preset_editing import delete_preset
from tests.jobs import fresh, run
from tests.media_jobs.spending.helpers import budget, price, render


@pytest.fixture
def admin_api(admin_user):
    client = APIClient()
    client.force_authenticate(admin_user)
    return client


@pytest.fixture
def spent(series, wide, close, scripted):
    """1.37 completed on a preset, 0.25 failed, 0.25 canceled, one free sketch, and 0.25 still queued."""
    price("scripted", price="0.25")
    budget(series, "2.13")
    preset = Preset.objects.create(name="=Final()", backend="scripted", price="1.37")
    with acting_as("mara"):
        run(render(wide, preset=preset.pk))
        run(render(wide, prompt="[refuse]"))
    with acting_as("@sam"):
        job = render(wide)
    get_backend("scripted").meanwhile = lambda _: cancel_job(job_id=job.pk)
    run(job)
    run(render(wide, backend="sketch", width=64))
    render(close)


def rows_of(answer):
    return list(csv.DictReader(io.StringIO(b"".join(answer.streaming_content).decode("utf-8-sig"))))


def test_the_report_splits_a_month_by_person_preset_and_outcome(api, series, spent):
    now = api.get(f"/api/v1/series/{series.pk}/spend/").data
    assert (now["spent"], now["reserved"], now["budget"], now["currency"]) == ("1.87", "0.25", "2.13", "USD")

    report = api.get(f"/api/v1/series/{series.pk}/spend/report/").data

    def lines(name):
        return [
            tuple(line[key] for key in ("name", "completed", "canceled", "failed")) for line in report[name]
        ]

    assert lines("by_series") == [("Night Ferry", "1.37", "0.25", "0.25")]
    assert lines("by_person") == [
        ("mara", "1.37", "0.00", "0.25"),
        ("@sam", "0.00", "0.25", "0.00"),
        ("", "0.00", "0.00", "0.00"),
    ]
    assert lines("by_preset") == [("=Final()", "1.37", "0.00", "0.00"), ("", "0.00", "0.25", "0.25")]
    assert [line["spent"] for line in report["by_month"]] == ["0.00"] * 11 + ["1.87"]
    assert (report["total"]["key"], report["total"]["attempts"], report["total"]["unpriced"]) == (
        now["month"],
        4,
        1,
    )


def test_a_deleted_preset_is_told_from_its_namesake(api, series, wide, spent):
    delete_preset(preset_id=Preset.objects.get().pk)
    run(render(wide, preset=Preset.objects.create(name="=Final()", backend="scripted", price=0).pk))
    lines = api.get(f"/api/v1/series/{series.pk}/spend/report/").data["by_preset"]
    assert [line["name"] for line in lines] == ["=Final() (deleted)", "", "=Final()"]


def test_the_csv_has_every_row_of_its_series_with_text_kept_as_text(api, series, spent, monkeypatch):
    monkeypatch.setattr(reports, "CHUNK", 3)
    edit(Series, series.pk, {"name": '+1, "Ferry"'})
    Charge.objects.create(series_key=create_series(name="Other").pk, backend="openai", cost=9)

    rows = rows_of(api.get(f"/api/v1/series/{series.pk}/spend/ledger/", HTTP_ACCEPT="text/csv"))

    assert [(row["Person"], row["Preset"], row["Outcome"], row["Cost"]) for row in rows] == [
        ("mara", "'=Final()", "completed", "1.37"),
        ("mara", "", "failed", "0.25"),
        ("'@sam", "", "canceled", "0.25"),
        ("", "", "completed", ""),
    ]
    assert rows[0]["Series"] == '\'+1, "Ferry"'


def test_months_are_those_of_utc_whatever_the_time_zone(admin_api, series, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    for at, cost in (
        (datetime(2025, 12, 31, 23, 59, 59, tzinfo=UTC), 1),
        (datetime(2026, 1, 1, tzinfo=UTC), 2),
    ):
        Charge.objects.create(series_key=series.pk, backend="refinements", at=at, cost=cost, answered=True)

    months = admin_api.get("/api/v1/spend/report/?month=2026-01").data["by_month"]

    assert [(line["key"], line["spent"]) for line in months[-2:]] == [
        ("2025-12", "1.00"),
        ("2026-01", "2.00"),
    ]
    for month, costs in (("2025-12", ["1.00"]), ("all", ["1.00", "2.00"])):
        assert [
            row["Cost"] for row in rows_of(admin_api.get(f"/api/v1/spend/ledger/?month={month}"))
        ] == costs
    for month in ("2026-13", "0000-01", "soon"):
        assert admin_api.get(f"/api/v1/spend/report/?month={month}").status_code == 400


def test_a_viewer_can_read_no_amount(api_as, client, django_user_model, series, issue, spent):
    viewer = api_as("viewer")
    paths = [f"series/{series.pk}/{part}" for part in ("", "events/", "changes/")]
    paths += ["series/", "jobs/", "presets/", "queue/jobs/", f"issues/{issue.pk}/changes/"]
    answers = [viewer.get(f"/api/v1/{path}") for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    text = "".join(answer.text for answer in answers)
    assert "budget.nearly_spent" in text
    assert [amount for amount in ('"1.37', '"2.13', '"0.25', "monthly_budget") if amount in text] == []

    client.force_login(django_user_model.objects.get(username="another-viewer"))
    assert [client.get(page).status_code for page in (f"/series/{series.pk}/spend/", "/spend/")] == [403, 403]


def test_only_an_admin_changes_a_budget(api, admin_api, series):
    path = f"/api/v1/series/{series.pk}/"
    assert api.patch(path, {"name": "Mine", "monthly_budget": "9"}, format="json").status_code == 403
    assert fresh(series).name == "Night Ferry"
    for bad in ("-1", "NaN", "0.0000001", "1e30", "ten"):
        assert admin_api.patch(path, {"monthly_budget": bad}, format="json").status_code == 400

    assert admin_api.patch(path, {"monthly_budget": "12.5"}, format="json").data["monthly_budget"] == "12.50"
    assert (
        api.patch(path, api.get(path).data | {"name": "Mine"}, format="json").data["monthly_budget"]
        == "12.50"
    )
    assert api.patch(path, {"monthly_budget": None}, format="json").status_code == 403
    assert admin_api.patch(path, {"monthly_budget": None}, format="json").data["monthly_budget"] is None
    assert admin_api.patch("/api/v1/spend/", {"monthly_budget": "0"}, format="json").data["budget"] == "0.00"
    changes = Event.objects.filter(action="budget.set", actor="admin", series_key=None).order_by("pk")
    assert [event.after["monthly_budget"] for event in changes] == ["12.50", None, "0.00"]


def test_an_admin_sets_prices_unit_by_unit(admin_api):
    def patch(path, **body):
        return admin_api.patch(f"/api/v1/{path}/", body, format="json")

    assert patch("prices/openai", price="0.04").status_code == 200
    assert "ceiling" in patch("prices/openai", price_per_gpu_hour="2").data["context"]["fields"]
    assert patch("prices/openai", price_per_gpu_hour="2", ceiling="1").data["price"] == "0.040000"
    assert patch("prices/nothing", price="1").status_code == 404
    listed = {row["backend"]: row["ceiling"] for row in admin_api.get("/api/v1/prices/").data["results"]}
    assert (listed["openai"], listed["refinements"]) == ("1.000000", None)

    preset = Preset.objects.create(name="Clips", backend="comfyui")
    assert patch(f"presets/{preset.pk}", price_per_gpu_hour="2").status_code == 400
    assert patch(f"presets/{preset.pk}", price_per_second="0.1").data["price_per_second"] == "0.100000"


def test_the_page_shows_an_owner_the_figures_and_lets_only_an_admin_set_the_budget(
    client, admin_client, owner, series, spent
):
    page = f"/series/{series.pk}/spend/"
    client.force_login(owner)
    assert "1.87 USD in all, of which 0.50 on canceled or failed work" in client.get(page).text
    assert client.post(page, {"monthly_budget": "99"}).status_code == 403
    assert client.get(f"/series/{create_series(name='Other').pk}/spend/").status_code == 404

    assert "must be a decimal number" in admin_client.post(page, {"monthly_budget": "lots"}).text
    admin_client.post(page, {"monthly_budget": "99"})
    admin_client.post("/spend/", {"monthly_budget": "500"})
    assert (budget_of(series.pk), budget_of(INSTALLATION)) == (99, 500)
    assert "Night Ferry" in admin_client.get("/spend/").text


def test_admin_adds_changes_and_deletes_prices_and_budgets(admin_client, series, spent):
    def url(name, *args):
        return reverse(f"admin:media_jobs_{name}", args=args)

    admin_client.post(url("budget_add"), {"key": INSTALLATION, "amount": "70"})
    assert (
        "has a budget already" in admin_client.post(url("budget_add"), {"key": series.pk, "amount": "1"}).text
    )
    admin_client.post(url("budget_change", INSTALLATION), {"amount": "80"})
    assert "1.87 USD spent, 0.25 USD reserved" in admin_client.get(url("budget_changelist")).text
    admin_client.post(url("budget_delete", series.pk), {"post": "yes"})
    assert dict(Budget.objects.values_list("key", "amount")) == {INSTALLATION: 80}

    admin_client.post(url("defaultprice_add"), {"backend": "refinements", "price": "0"})
    admin_client.post(url("defaultprice_delete", "scripted"), {"post": "yes"})
    assert dict(DefaultPrice.objects.values_list("backend", "price")) == {"refinements": 0}

    assert "1.37 USD" not in admin_client.get(url("charge_changelist"), {"outcome": "failed"}).text
    assert "1.37 USD" in admin_client.get(url("charge_change", Charge.objects.earliest("pk").pk)).text


def test_the_audit_finds_a_total_that_is_out_of_step_and_an_attempt_with_no_row(series, spent):
    assert audit() == []
    MonthlyTotal.objects.update(month=date(2000, 1, 1))
    Charge.objects.filter(cost=None).delete()
    assert [violation.invariant for violation in audit()] == [9] * 3
