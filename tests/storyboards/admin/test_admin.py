import html
import re

from django.contrib import admin
from django.contrib.auth.models import Permission, User

from media_jobs.models import Job
from storyboards.models import Character, Cover, Issue, Member, Page, Panel, Scene, Season, Series, Shot
from storyboards.records.audit import audit
from storyboards.records.creation import create_canon, create_cover, create_page, create_panel, create_season
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO, SHOT_FRAME
from tests.forms import admin_url, form_values, open_form
from tests.jobs import fresh, live_jobs, run, slot


def act(client, model, action, *rows, query=""):
    data = {"action": action, "_selected_action": [row.pk for row in rows]}
    response = client.post(admin_url(model, "changelist") + query, data, follow=True)
    return [str(message) for message in response.context["messages"]]


def test_every_list_search_and_form_opens(admin_client, scripted, series, issue, wide):
    create_season(series_id=series.pk)
    create_canon(Character, series_id=series.pk, name="Ann")
    create_panel(page_id=create_page(issue_id=issue.pk).pk)
    create_cover(Issue, issue.pk, side="front")
    run(request_render(SHOT_FRAME, wide.pk))

    for model in [
        model for model in admin.site._registry if model._meta.app_label in ("storyboards", "media_jobs")
    ]:
        assert admin_client.get(admin_url(model, "changelist")).status_code == 200
        assert admin_client.get(admin_url(model, "changelist"), {"q": "quay"}).status_code == 200
        if row := model.objects.first():
            page = admin_client.get(admin_url(model, "change", row.pk))
            assert page.status_code == 200
            for link in re.findall(r'href="(/admin/[^"]+\?[^"_]+_[^"]+)"', page.text):
                assert admin_client.get(html.unescape(link)).status_code == 200, link


def test_records_are_added_through_the_services(admin_client):
    def add(model, **fields):
        url = admin_url(model, "add")
        response = admin_client.post(url, open_form(admin_client, url) | fields)
        assert response.status_code == 302, response.context["errors"]
        return model.objects.get()

    series = add(Series, name="Tides")
    season = add(Season, series=series.pk)
    issue = add(Issue, series=series.pk, title="One")
    scene = add(Scene, issue=issue.pk, slugline="INT. HOLD")
    shot = add(Shot, scene=scene.pk, characters="Smith, Jr.\r\nAnn")
    add(Panel, page=add(Page, issue=issue.pk).pk)
    add(Cover, season=season.pk, side="back")
    add(Member, series=series.pk, user=User.objects.get().pk, role="viewer")

    assert (shot.label, shot.duration_frames, shot.characters) == ("1A", 96, ["Smith, Jr.", "Ann"])
    assert audit() == []


def test_saving_an_untouched_form_is_no_edit(admin_client, wide):
    edit(Shot, wide.pk, {"description": "Two\nlines", "dialogue": [{"character": "ZOË", "line": "Oui."}]})
    url = admin_url(Shot, "change", wide.pk)
    assert admin_client.post(url, open_form(admin_client, url)).status_code == 302
    assert fresh(wide).revision == 2


def test_a_stale_form_shows_both_texts_and_overwrites_only_when_saved_again(admin_client, chase):
    url = admin_url(Scene, "change", chase.pk)
    form = open_form(admin_client, url) | {"description": "My <b>version</b>."}
    edit(Scene, chase.pk, {"description": "Their version."})

    page = admin_client.post(url, form)
    assert "Their description: Their version." in page.text
    assert "My &lt;b&gt;version&lt;/b&gt;." in page.text
    assert fresh(chase).description == "Their version."

    admin_client.post(url, form_values(page))
    assert fresh(chase).description == "My <b>version</b>."


def test_a_stale_form_does_not_bring_a_deleted_scene_back(admin_client, chase):
    url = admin_url(Scene, "change", chase.pk)
    form = open_form(admin_client, url) | {"description": "Late."}
    delete(Scene, chase.pk)

    assert "has been deleted" in admin_client.post(url, form).text
    assert fresh(chase).deleted_at


def test_deleting_is_soft_cancels_jobs_and_can_be_undone(admin_client, chase, rooftop):
    request_render(SCENE_VIDEO, chase.pk)
    admin_client.post(admin_url(Scene, "delete", chase.pk), {"post": "yes"})
    assert (live_jobs(), fresh(rooftop).position) == ([], 0)

    assert "Restored: 1." in act(admin_client, Scene, "restore_records", chase, query="?deleted=yes")
    assert fresh(chase).position == 0


def test_render_cancel_and_retry_actions(admin_client, transactional_db, wide):
    assert act(admin_client, Shot, "render_start_frame", wide) == ["Queued: 1."]
    job = slot(wide, "start_frame").job
    assert act(admin_client, Job, "cancel", job) == ["Canceled: 1."]
    assert act(admin_client, Job, "retry", job) == ["Queued again: 1."]
    assert act(admin_client, Shot, "cancel_renders", wide) == ["Canceled: 1."]
    assert "1 queued" in act(admin_client, Issue, "render_needed", wide.issue)[0]


def test_a_refused_action_says_why(admin_client, issue, chase):
    edit(Issue, issue.pk, {"storyboard_locked": True})
    assert "locked" in act(admin_client, Scene, "render_video", chase)[0]


def test_job_state_is_read_only(admin_client, chase):
    job = request_render(SCENE_VIDEO, chase.pk)
    assert admin_client.post(admin_url(Job, "change", job.pk), {"status": "completed"}).status_code == 403
    assert admin_client.post(admin_url(Job, "delete", job.pk), {"post": "yes"}).status_code == 403


def test_staff_who_are_not_admins_see_no_series(client, django_user_model, chase):
    staff = django_user_model.objects.create_user("staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)
    assert client.get(admin_url(Scene, "change", chase.pk)).status_code == 403
