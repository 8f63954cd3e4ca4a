"""Every change adds an event, whichever way it comes in."""

import inspect
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from rest_framework.authtoken.models import Token, TokenProxy
from rest_framework.test import APIClient

from media_jobs.events.log import add_event
from media_jobs.execution import claims, takes
from media_jobs.models import Event, Job
from storyboards import services
from storyboards.accounts.invitations import invite, sign_up
from storyboards.accounts.password_resets import make_reset_token, reset_password
from storyboards.accounts.users import issue_token
from storyboards.importers import read_screenplay
from storyboards.importers.timeline import read_timeline
from storyboards.models import Scene, Series, Shot
from storyboards.records.ordering import rearrange
from storyboards.rendering.batches import Only
from storyboards.rendering.surfaces import SHOT_FRAME
from tests.events import assert_the_log_is_whole, latest, logged
from tests.forms import admin_url, open_form
from tests.jobs import drain, fresh, run
from tests.scripted import png
from tests.storyboards.exporters.boards import export
from tests.storyboards.services.test_scripts import CABIN, DECK, QUAY

PASSWORD = "a long walk on the quay"


def draft(issue, *scenes, **options):
    screenplay = read_screenplay("".join(scenes).encode())
    return services.import_script(issue_id=issue.pk, screenplay=screenplay, **options)


def test_an_edit_has_its_actor_and_only_the_values_that_changed(wide):
    client = APIClient(headers={"Authorization": f"Token {issue_token(username='owner')}"})
    mark = latest().pk
    for _ in range(2):
        client.patch(f"/api/v1/shots/{wide.pk}/", {"description": "They stop.", "size": "wide"})

    assert logged(since=mark) == [("shot.edited", "owner")]
    event = latest()
    assert (event.before, event.after) == ({"description": "Two figures run."}, {"description": "They stop."})
    assert (event.target_key, event.issue_key, event.series_key) == (
        wide.pk,
        wide.issue_id,
        wide.issue.series_id,
    )


def test_an_event_goes_when_its_change_is_rolled_back(wide):
    mark = latest().pk
    with transaction.atomic():
        services.edit(Shot, wide.pk, {"description": "They stop."})
        transaction.set_rollback(True)
    assert logged(since=mark) == []


@pytest.mark.django_db(transaction=True)
def test_an_event_outside_a_transaction_is_refused():
    with pytest.raises(transaction.TransactionManagementError):
        add_event("shot.edited")


def test_every_write_of_the_python_api_takes_an_actor(wide, owner):
    lacking = [
        name
        for name in services.__all__
        if "actor" not in inspect.signature(getattr(services, name)).parameters
    ]
    by_author, without_event = (
        {"add_comment", "edit_comment", "delete_comment"},
        {"export_to_path", "mark_seen"},
    )
    assert set(lacking) == by_author | without_event | {"finalise"}  # That passes it on to `render_batch`.
    mark = latest().pk
    services.edit(Shot, wide.pk, {"size": "close"}, actor=owner)
    services.move(Shot, wide.pk, after=None, actor="a script")
    services.delete(Shot, wide.pk, actor="a script")
    services.restore(Shot, wide.pk)
    assert logged(since=mark) == [
        ("shot.edited", "owner"),
        ("shot.deleted", "a script"),
        ("shot.restored", ""),
    ]


def test_a_day_of_work_through_the_api_can_be_played_back(api, one_of_each, close, rooftop):
    def post(path, body=None, **options):
        response = api.post(f"/api/v1/{path.format(**one_of_each)}", body, **options)
        assert response.status_code < 300, response.text

    mark = latest().pk
    post("shots/{shots}/move/", {"after": None, "scene": str(rooftop.pk)})
    post("issues/{issues}/renumber/")
    post("slots/{slots}/takes/", {"file": SimpleUploadedFile("a.png", png("drawn"))}, format="multipart")
    post("takes/{takes}/pick/")
    post("refinements/{refinements}/revert/")
    post("issues/{issues}/render/", {"only": "all"})
    for kind in ("panels", "covers", "characters", "places", "seasons", "scenes", "issues", "series"):
        assert api.delete(f"/api/v1/{kind}/{one_of_each[kind]}/").status_code == 204
        assert_the_log_is_whole()
    post("series/{series}/restore/")

    assert_the_log_is_whole()
    assert {actor for _, actor in logged(since=mark)} == {"owner"}


def test_a_draft_logs_what_it_changed_and_not_what_made_room(issue, owner):
    draft(issue, QUAY, DECK, CABIN)
    mark = latest().pk
    draft(issue, QUAY, DECK, CABIN)
    draft(issue, CABIN, QUAY, DECK, dry_run=True)
    assert logged(since=mark) == []

    draft(issue, CABIN, QUAY.replace("a suitcase", "a trunk"), DECK, actor=owner)
    # The second shot is Mara's line, whose pose holds the suitcase.
    actions = ("issue.imported", "scene.edited", "scene.moved", "shot.edited", "shot.edited")
    assert sorted(logged(since=mark)) == [(action, "owner") for action in actions]
    assert (latest("scene.moved").before, latest("scene.moved").after) == ({"position": 2}, {"position": 0})
    for scenes in ([QUAY, CABIN], [QUAY, DECK, CABIN]):
        draft(issue, *scenes)
        assert_the_log_is_whole()


def test_the_moves_of_a_reversed_list_tell_where_each_item_is(issue):
    ids = [services.create_scene(issue_id=issue.pk).pk for _ in range(3)]
    with transaction.atomic():
        rearrange(Scene, {issue.pk: ids[::-1]})
    moves = Event.objects.filter(action="scene.moved").values_list("target_key", "after__position")
    assert dict(moves) == {ids[2]: 0, ids[0]: 2}


def test_a_delete_and_a_restore_take_an_id_as_text(wide, close):
    services.delete(Shot, str(wide.pk))
    assert services.restore(Shot, str(wide.pk)).position == 0
    assert (latest("shot.restored").target_key, fresh(close).position) == (wide.pk, 1)


def test_whoever_makes_a_password_link_is_logged(owner, admin_user):
    make_reset_token(user=owner, by=admin_user)
    event = latest("user.reset_link_made")
    assert (event.actor, event.after) == (admin_user.username, {"username": "owner"})


def test_a_bulk_write_adds_its_events_in_bulk(issue, scripted):
    def inserts(action):
        with CaptureQueriesContext(connection) as queries:
            action()
        return sum("INSERT INTO media_jobs_event" in query["sql"].replace('"', "") for query in queries)

    scenes = [f"INT. ROOM {number} - DAY\n\nAnn waits.\n\n" for number in range(60)]
    assert inserts(lambda: draft(issue, *scenes)) <= 4
    assert (
        inserts(lambda: services.render_batch(issue_id=issue.pk, only=Only.ALL)) == 2
    )  # Its own, and its jobs'.
    assert inserts(lambda: services.cancel_issue_jobs(issue_id=issue.pk)) == 1
    assert len(logged("job.canceled")) == len(logged("shot.created")) == 60


def test_a_timeline_logs_the_shot_that_moved(issue, wide, close, rooftop, owner, tmp_path):
    services.create_shot(scene_id=rooftop.pk, description="A gull.")
    export(issue, tmp_path / "cut.otio")
    services.move(Shot, close.pk, after=None)
    services.edit(Shot, wide.pk, {"duration_frames": 7})
    mark = latest().pk

    timeline = read_timeline((tmp_path / "cut.otio").read_bytes())
    services.import_timeline(issue_id=issue.pk, timeline=timeline, actor=owner)

    assert logged(since=mark) == [
        (action, "owner") for action in ("shot.moved", "shot.edited", "issue.imported")
    ]


@pytest.mark.parametrize(
    ("prompt", "end", "expected"),
    [
        ("Fine.", lambda job: run(job), [("job.completed", ""), ("take.landed", "")]),
        ("[refuse]", lambda job: run(job), [("job.failed", "")]),
        ("Fine.", lambda job: services.cancel_job(job_id=job.pk, actor="ann"), [("job.canceled", "ann")]),
        (
            "Fine.",
            lambda job: services.request_render(SHOT_FRAME, job.slot.target_key, actor="ann"),
            [("job.canceled", "ann"), ("job.queued", "ann")],
        ),
        (
            "Fine.",
            lambda job: services.delete(Shot, job.slot.target_key, actor="ann"),
            [("job.canceled", "ann"), ("shot.deleted", "ann")],
        ),
    ],
)
def test_a_job_knows_who_asked_and_each_end_is_logged_once(api, wide, scripted, prompt, end, expected):
    services.edit(Shot, wide.pk, {"description": prompt})
    answer = api.post(f"/api/v1/shots/{wide.pk}/render/").json()
    assert (answer["requested_by"], logged("job.")) == ("owner", [("job.queued", "owner")])
    job, mark = Job.objects.get(), latest().pk

    end(job)
    run(job)

    assert logged(since=mark) == expected
    ending = Event.objects.filter(target_key=job.pk).latest("pk")
    assert (ending.record_key, ending.after["status"]) == (wide.pk, fresh(job).status)
    assert ending.before == {"status": "queued" if ending.action == "job.canceled" else "running"}


def test_a_claim_and_a_landing_take_two_statements_each(wide, scripted, monkeypatch):
    counts = {}

    def count(module, name):
        real = getattr(module, name)

        def counted(*args, **kwargs):
            with CaptureQueriesContext(connection) as queries:
                result = real(*args, **kwargs)
            counts[name] = sum("SAVEPOINT" not in query["sql"] for query in queries)
            return result

        monkeypatch.setattr(module, name, counted)

    count(claims, "claim")
    count(takes, "land")
    assert run(services.request_render(SHOT_FRAME, wide.pk)).status == "completed"
    assert counts == {"claim": 2, "land": 2}


def test_a_refinements_edit_is_put_down_to_whoever_asked(chase, owner, chat_server):
    run(services.request_refinement(Scene, chase.pk, actor=owner))
    assert logged("scene.edited", "refinement.") == [
        ("scene.edited", "owner"),
        ("refinement.applied", "owner"),
    ]


def test_admin_names_its_operator(admin_client, wide, owner):
    mark = latest().pk
    url = admin_url(Shot, "change", wide.pk)
    admin_client.post(url, open_form(admin_client, url) | {"description": "They stop."})
    admin_client.post(
        admin_url(User, "add"), {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    )
    ann = User.objects.get(username="ann")
    admin_client.post(
        admin_url(User, "change", ann.pk),
        {"username": "anne", "date_joined_0": "2020-01-01", "date_joined_1": "0:00"},
    )
    renamed = latest()
    admin_client.post(
        f"/admin/auth/user/{ann.pk}/password/",
        {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"},
    )
    admin_client.post(admin_url(TokenProxy, "add"), {"user": ann.pk})
    services.set_role(series_id=wide.issue.series_id, user=ann, role="editor", actor="admin")
    admin_client.post(admin_url(User, "delete", ann.pk), {"post": "yes"})

    actions = "shot.edited user.created user.edited user.password_set token.issued"
    actions += " member.added member.removed user.deleted"
    assert logged(since=mark) == [(action, "admin") for action in actions.split()]
    assert (renamed.before["username"], renamed.after["username"]) == ("ann", "anne")
    assert PASSWORD not in str(Event.objects.values_list("before", "after")[::1])


@pytest.mark.parametrize("in_bulk", [False, True])
def test_admin_cant_delete_a_series_only_owner(admin_client, series, owner, in_bulk):
    body = {"post": "yes", "action": "delete_selected", "_selected_action": [owner.pk]}
    url = admin_url(User, "changelist") if in_bulk else admin_url(User, "delete", owner.pk)
    assert "The only owner of Night Ferry is owner." in admin_client.post(url, body, follow=True).text
    assert series.members.get().user == owner


def test_the_log_holds_no_secret(series, owner):
    invitation, link = invite(series_id=series.pk, role="editor", by=owner)
    ann = sign_up(token=link, username="ann", password=PASSWORD)
    key = issue_token(username="ann")
    reset = make_reset_token(user=ann, by=owner)
    reset_password(token=reset, password=PASSWORD.upper())

    assert logged("invitation.", "member.")[1:] == [
        ("invitation.created", "owner"),
        ("invitation.accepted", "ann"),
        ("member.added", "ann"),
    ]
    assert logged("token.") == [("token.issued", ""), ("token.revoked", "ann")]
    assert not Token.objects.exists()
    text = str(list(Event.objects.values()))
    secrets = (
        link,
        invitation.digest,
        key,
        reset,
        PASSWORD,
        PASSWORD.upper(),
        ann.password,
        fresh(ann).password,
    )
    assert [secret for secret in secrets if secret in text] == []


def test_purge_trims_the_log_only_when_asked(series, wide, scripted, capsys):
    other = services.create_series(name="Other")
    for _ in range(2):
        services.request_render(SHOT_FRAME, wide.pk)
        drain()
    Event.objects.update(at=F("at") - timedelta(days=10))
    old = Event.objects.count()

    call_command("purge", "--older-than", "0")
    call_command("purge", "--events-older-than", "11")
    call_command("purge", "--events-older-than", "9", "--dry-run")
    assert f"Events: {old}." in capsys.readouterr().out
    assert (Event.objects.count(), latest().action) == (old + 1, "take.purged")

    call_command("purge", "--events-older-than", "9", "--series", str(series.pk))
    assert [action for action, _ in logged()] == ["series.created", "take.purged", "log.trimmed"]
    assert Event.objects.earliest("pk").target_key == Series.objects.get(pk=other.pk).pk
