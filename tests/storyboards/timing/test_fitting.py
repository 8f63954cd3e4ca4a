"""Fit to dialogue."""

import pytest
from django.urls import reverse

from media_jobs.models import Event
from storyboards import services
from storyboards.models import Character, Issue, Shot
from storyboards.records.audit import audit
from storyboards.records.editing import edit
from storyboards.rendering.surfaces import SHOT_SPEECH
from tests.jobs import run
from tests.scripted import png
from tests.sounds import tone
from tests.storyboards.speech.helpers import character, reading
from tests.storyboards.timing.conftest import SCRIPT


def read(shot, seconds):
    services.upload_take(slot_id=shot.speech_id, data=tone(seconds, rate=8000))


def lengths():
    rows = Shot.objects.live().order_by("scene__position", "position")
    return list(rows.values_list("duration_frames", flat=True))


@pytest.fixture
def fit(api, issue):
    return lambda **body: api.post(f"/api/v1/issues/{issue.pk}/fit/", body, format="json").json()


def test_a_fit_is_previewed_applied_repeated_and_undone(fit, api, issue, wide, close):
    read(wide, 6)
    read(close, 0.2)
    preview = fit(dry_run=True)
    assert (preview["changed"], lengths()) == (2, [96, 96])
    assert preview["shots"][0] == {
        "id": str(wide.pk),
        "label": "1A",
        "from_frames": 96,
        "to_frames": 156,
        "timed_by": "estimate",
        "seconds": 6,
        "approved": False,
    }

    assert fit(preview=preview["preview"]) == preview
    assert lengths() == [156, 24]
    assert fit()["changed"] == 0
    [event] = Event.objects.filter(action="issue.fitted")
    assert (event.after, event.actor) == ({"shots": 2}, "owner")
    assert not list(audit())

    back = [
        {"id": row["id"], "duration_frames": row["from_frames"], "timed_by": row["timed_by"]}
        for row in preview["shots"]
    ]
    api.post(f"/api/v1/issues/{issue.pk}/shots/lengths/", {"shots": back}, format="json")
    assert fit(dry_run=True) == preview


def test_a_persons_length_stays_unless_asked(fit, wide, close):
    for shot in (wide, close):
        read(shot, 2)
    edit(Shot, wide.pk, {"duration_frames": 30})
    report = fit()
    assert ([row["label"] for row in report["kept"]], lengths()) == (["1A"], [30, 60])

    read(close, 3)
    assert (fit()["changed"], lengths()) == (1, [30, 84])
    assert (fit(replace_chosen=True)["kept"], lengths()) == ([], [60, 84])
    assert Shot.objects.get(pk=wide.pk).timed_by == "dialogue"


def test_within_names_scenes_or_shots(fit, wide, close, rooftop):
    gulls = services.create_shot(scene_id=rooftop.pk)
    for shot in (wide, close, gulls):
        read(shot, 1)
    assert fit(within=[])["changed"] == 0
    assert (fit(within=[rooftop.pk, close.pk])["changed"], lengths()) == (2, [96, 36, 36])


def test_a_preview_that_is_out_of_date_changes_nothing(fit, wide, close):
    read(wide, 2)
    seen = fit(dry_run=True)["preview"]
    read(close, 2)
    assert (fit(preview=seen)["code"], lengths()) == ("PIPELINE_PREVIEW_OUTDATED", [96, 96])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"transition": "dissolve"}, {}, [48, 36]),
        ({"transition": "dissolve", "transition_frames": 101}, {"fade_in_frames": 90}, [86, 51]),
        ({"transition": "fade-out"}, {"fade_in_frames": 90, "transition": "fade-out"}, [60, 114]),
        ({"transition": "wipe", "fade_in_frames": 24}, {"transition": "dissolve"}, [36, 36]),
    ],
)
def test_fades_and_dissolves_keep_their_room(fit, wide, close, first, second, expected):
    for shot, fields in ((wide, first), (close, second)):
        read(edit(Shot, shot.pk, fields), 1)
    fit()
    assert lengths() == expected


def test_a_length_is_rounded_up_at_any_rate(fit, issue, wide):
    edit(Issue, issue.pk, {"frame_rate": "29.97"})
    read(wide, 2.01)
    fit()
    assert lengths() == [76]


def test_only_a_reading_that_will_stay_is_fitted(fit, scripted, wide, close):
    for shot in (wide, close):
        edit(Shot, shot.pk, {"dialogue": [{"line": "Hold on."}]})
    assert fit()["unspoken"] == 2
    run(services.request_render(SHOT_SPEECH, wide.pk))
    read(close, 2)
    assert fit(dry_run=True)["changed"] == 2

    for shot in (wide, close):
        edit(Shot, shot.pk, {"dialogue": [{"line": "Let go."}]})
    assert (fit()["unspoken"], lengths()) == (1, [96, 60])
    edit(Shot, wide.pk, {"dialogue": [{"line": "(nods)"}]})
    assert (fit()["unspoken"], lengths()) == (0, [96, 60])


def test_the_preview_names_the_approvals_that_it_outdates(fit, wide):
    services.approve(take_id=services.upload_take(slot_id=wide.start_frame_id, data=png()).pk)
    read(wide, 1)
    assert fit(dry_run=True)["shots"][0]["approved"]


def test_a_fit_outdates_no_approval_of_a_reading(fit, wide):
    read(wide, 1)
    services.approve(take_id=reading(wide).pk)
    assert not fit(dry_run=True)["shots"][0]["approved"]


def test_an_approved_reading_is_fitted_after_a_new_voice_as_it_is_not_spoken_again(fit, scripted, wide):
    edit(Shot, wide.pk, {"dialogue": [{"character": "MARA", "line": "Hold on."}]})
    run(services.request_render(SHOT_SPEECH, wide.pk))
    services.approve(take_id=reading(wide).pk)
    edit(Character, character("MARA").pk, {"voice": "cat"})
    assert services.speak(issue_id=wide.issue_id).queued == 0
    assert (fit()["unspoken"], lengths()[0]) == (0, 24)


def test_a_fit_is_one_line_of_the_activity(api, fit, wide):
    read(wide, 1)
    fit()
    [line, *_] = api.get(f"/api/v1/issues/{wide.issue_id}/activity/").json()["results"]
    assert line["action"] == "issue.fitted"


@pytest.mark.parametrize("by_luck", [False, True])
def test_a_later_draft_leaves_a_fit_alone(fit, film, draft, by_luck):
    shot = Shot.objects.get(dialogue__0__character="TOM")
    read(shot, shot.duration_frames / 24 - 0.5 if by_luck else 7)
    assert fit()["changed"] == (not by_luck)
    fitted = lengths()
    report = draft(SCRIPT.replace("on the tide.", "on the tide, and not one minute later than that."))
    assert (lengths(), report.conflicts) == (fitted, ())
    assert "minute" in film[shot.label].dialogue[0]["line"]


def test_admin_fits_an_issue(admin_client, issue, wide):
    read(wide, 1)
    form = {"action": "fit", "_selected_action": [issue.pk]}
    answer = admin_client.post(reverse("admin:storyboards_issue_changelist"), form, follow=True)
    assert "1 fitted" in answer.text
    assert lengths() == [36]
