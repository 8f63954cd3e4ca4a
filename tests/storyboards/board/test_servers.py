"""What the API, admin, doctor and the metrics say of each server."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.models import Attempt, Event, Job, Server, Status
from media_jobs.monitoring.workers import roll_call
from pipeline import doctor
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_FRAME

URL = "http://gpu-room.example:8188"


def put_on(server, job, **attempt):
    """As a worker leaves it. With `gpu_seconds` it has finished."""
    state = {"status": Status.RUNNING, "lease_expires_at": Now() + timedelta(minutes=1)}
    if "gpu_seconds" in attempt:
        state = {"status": Status.COMPLETED, "finished_at": Now()}
        attempt |= {"finished_at": Now(), "outcome": Attempt.Outcome.COMPLETED}
    Job.objects.filter(pk=job.pk).update(
        queue="comfyui", server=server, claims=1, started_at=ago(900), **state
    )
    Attempt.objects.create(job=job, number=1, server=server, **attempt)
    return job


@pytest.fixture
def server(db):
    server = Server.objects.create(
        name="attic", url=URL, host="gpu-room", model="ink.safetensors", seen_at=Now()
    )
    Server.objects.update(joined_at=ago(7200))
    return server


@pytest.fixture
def running(server, chase, wide, close):
    """In the last hour it has loaded for 360 s and rendered for 900. One job is on the GPU, and one waits."""
    put_on(
        server,
        request_render(SCENE_STILL, chase.pk),
        gpu_started_at=ago(3000),
        gpu_seconds=1260,
        load_seconds=360,
    )
    put_on(server, request_render(SHOT_FRAME, close.pk))
    return put_on(server, request_render(SHOT_FRAME, wide.pk), gpu_started_at=Now())


def listed(client):
    (row,) = client.get("/api/v1/servers/").json()["results"]
    return row


def test_a_member_sees_what_a_server_does_but_not_where_it_is(api, admin_client, running):
    row = listed(api)
    assert (row["name"], row["state"], row["model"], row["waiting"]) == (
        "attic",
        "ready",
        "ink.safetensors",
        1,
    )
    assert (row["job"]["id"], row["job"]["title"]) == (str(running.pk), "Shot 1A")
    assert (row["rendering"], row["loading"]) == pytest.approx((0.25, 0.1), abs=0.01)
    assert "gpu-room" not in str(row)
    assert (listed(admin_client)["url"], listed(admin_client)["host"]) == (URL, "gpu-room")
    held = api.get("/api/v1/queue/jobs/").json()["running"]
    assert {(job["title"], job["server"], bool(job["gpu_started_at"])) for job in held} == {
        ("Shot 1A", "attic", True),
        ("Shot 1B", "attic", False),
    }


def test_an_outsider_learns_only_that_it_is_busy(api_as, running):
    row = listed(api_as(None))
    assert (row["busy"], row["job"]) == (True, None)


def test_an_admin_drains_resumes_and_removes(admin_client, server):
    path = f"/api/v1/servers/{server.pk}/"
    states = [admin_client.post(f"{path}{verb}/").json()["state"] for verb in ("drain", "drain", "resume")]
    assert states == ["draining", "draining", "ready"]
    assert admin_client.delete(path).status_code == 409

    Server.objects.update(fault=Server.Fault.NO_WORKER)
    assert [admin_client.delete(path).status_code for _ in range(2)] == [204, 404]
    assert admin_client.post("/api/v1/servers/attic/drain/").status_code == 404
    events = Event.objects.filter(action__startswith="server.").order_by("pk").values_list("action", "actor")
    assert list(events) == [(f"server.{done}", "admin") for done in ("drained", "resumed", "removed")]


def test_admin_shows_and_controls_it(admin_client, server, running):
    path = "/admin/media_jobs/server/"

    def act(action):
        return admin_client.post(path, {"action": action, "_selected_action": server.pk}, follow=True).text

    for page in (path, f"{path}{server.pk}/change/"):
        html = admin_client.get(page).text
        assert [text for text in (URL, "ink.safetensors", "Shot 1A", "25%", "10%") if text not in html] == []
    act("drain")
    assert Server.objects.get().state == "draining"
    act("resume")
    assert Server.objects.get().state == "ready"
    assert "A worker still drives attic" in act("remove")


def test_the_metrics_show_it_without_its_address(admin_client, running):
    text = admin_client.get("/metrics").text
    for line in (
        'state{server="attic",state="ready"} 1.0',
        'state{server="attic",state="down"} 0.0',
        'model{model="ink.safetensors",server="attic"} 1.0',
        'busy{server="attic"} 1.0',
        'jobs_waiting{server="attic"} 1.0',
        'time_ratio{activity="loading",server="attic"} 0.1',
    ):
        assert f"shotlock_server_{line}" in text
    assert "gpu-room" not in text


@pytest.fixture
def examine(monkeypatch, settings):
    monkeypatch.setattr(doctor, "REPLY_SECONDS", 0.01)
    settings.SHOTLOCK_IMAGE_BACKEND = "comfyui"
    return lambda name: [finding for check, finding in doctor.examine() if check == name]


def test_doctor_needs_no_address_of_its_own_once_a_server_has_joined(running, examine):
    (finding,) = examine("servers")
    assert finding.ok
    assert finding.message == (
        f"attic ({URL} on gpu-room) is ready. Model: ink.safetensors. Job: {running.pk}. "
        "Last hour: 25% rendering, 10% loading."
    )
    assert examine("comfyui") == []


def test_doctor_has_a_remedy_for_each_fault_unless_the_server_is_drained(examine, server):
    for fault in Server.Fault:
        Server.objects.create(name=fault, url=f"{URL}/{fault}", fault=fault, reason=f"{fault.label}.")
    Server.objects.filter(pk=server.pk).update(fault=Server.Fault.NO_WORKER, draining=True)

    drained, *down = examine("servers")

    assert drained.ok
    assert [bool(finding.remedy and not finding.ok) for finding in down] == [True] * len(Server.Fault)


def test_time_left_goes_by_gpu_time_and_by_the_servers_that_work(api, server, running, rooftop, monkeypatch):
    """Each job has been `running` for 900 s, most of it in wait on the server."""
    monkeypatch.setattr(roll_call, "workers", list)
    Attempt.objects.exclude(gpu_seconds=None).update(gpu_seconds=F("load_seconds") + 30)
    Job.objects.filter(pk=request_render(SCENE_STILL, rooftop.pk).pk).update(queue="comfyui")
    Server.objects.create(name="cellar", url=f"{URL}/cellar", fault=Server.Fault.UNREACHABLE)

    (queue,) = [queue for queue in api.get("/api/v1/queue/").json()["queues"] if queue["name"] == "comfyui"]

    assert (queue["seconds_each"], queue["seconds_left"]) == (30, 90)
