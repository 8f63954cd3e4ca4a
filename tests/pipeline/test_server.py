import socket
from contextlib import ExitStack, suppress

import httpx
import pytest
from django.db import connection, transaction

from benchmarks.stalls import clients, large_video, request, stalling_requests
from media_jobs.common.database import fetch
from pipeline.server.calls import BLOCK, Answer
from pipeline.web.lock_waits import limit_lock_waits, waiting_for_locks
from storyboards.accounts.users import issue_token
from storyboards.models import Scene
from storyboards.rendering.takes import upload_take
from tests.pipeline.test_serve import origin_of


def until_closed(line):
    received = b""
    with suppress(ConnectionResetError):
        while block := line.recv(2**20):
            received += block
    return received


def test_stalled_clients_hold_up_nobody_and_are_cut_off(start_shotlock, owner, chase, rooftop):
    video = large_video(12)
    take = upload_take(slot_id=chase.video_id, data=video)
    headers = {"Authorization": f"Token {issue_token(username=owner.username)}"}
    requests = stalling_requests(headers, {"id": chase.pk, "issue": chase.issue_id}, take.pk)
    with ExitStack() as stack:
        silent_model = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        env = {
            "SHOTLOCK_WEB_PROCESSES": "1",
            "SHOTLOCK_CLIENT_TIMEOUT_SECONDS": "2",
            "SHOTLOCK_LOCK_TIMEOUT_SECONDS": "1",
            "SHOTLOCK_LLM_URL": f"http://127.0.0.1:{silent_model.getsockname()[1]}",
            "SHOTLOCK_LLM_MODEL": "writer",
        }
        server = start_shotlock("serve", "--port", "0", "--workers", "0", env=env)
        origin = origin_of(server)
        web = stack.enter_context(httpx.Client(base_url=origin, headers=headers, timeout=60, trust_env=False))
        assert web.get("/healthz").status_code == 200

        with transaction.atomic():
            Scene.objects.select_for_update(no_key=True).get(pk=chase.pk)
            stalled = {
                case: stack.enter_context(clients(origin, sent, 24)) for case, sent in requests.items()
            }
            assert web.get("/healthz").status_code == 200
            assert (
                web.patch(f"/api/v1/scenes/{rooftop.pk}/", json={"description": "Calm."}).status_code == 200
            )
            for answer in map(until_closed, stalled["locked-row"]):
                assert answer.startswith(b"HTTP/1.1 503 ")
                assert b"DATABASE_BUSY" in answer

        assert {until_closed(line) for line in stalled["half-a-header"] + stalled["half-a-body"]} == {b""}
        assert Scene.objects.get(pk=chase.pk).description == chase.description
        url = f"/api/v1/takes/{take.pk}/file/"
        assert web.get(url).content == video
        assert web.get(url, headers={"Range": "bytes=5-600000"}).content == video[5:600001]
        assert web.head(url).headers["Content-Length"] == str(len(video))
        assert web.post(f"/api/v1/slots/{chase.video_id}/takes/", files={"file": video}).status_code == 201

        expecting = {"Content-Length": "100000", "Expect": "100-continue"}
        for sender, status in [(headers, b"100"), ({}, b"401")]:
            with clients(origin, request("POST", "/api/v1/series/", sender | expecting), 1) as [line]:
                assert until_closed(line).split()[1] == status
        assert "outside Django" not in server.log


def test_a_job_that_a_request_runs_itself_waits_for_locks(db):
    limit_lock_waits(connection)
    with waiting_for_locks():
        assert fetch("SHOW lock_timeout", []) == [("0",)]
    assert fetch("SHOW lock_timeout", []) == [("10s",)]


@pytest.mark.parametrize(("headers", "first"), [([("Content-Length", str(3 * BLOCK))], 1), ([], 3)])
def test_only_a_body_of_a_declared_length_is_read_in_blocks(headers, first):
    closed = []

    class Body(list):
        def close(self):
            closed.append(True)

    def application(environ, start_response):
        start_response("200 OK", headers)
        return Body([bytes(BLOCK)] * 3)

    answer = Answer(application, {"REQUEST_METHOD": "GET"})
    sizes = [len(answer.first)]
    while not answer.is_closed:
        sizes.append(len(answer.read()))
    assert (sizes[0], sum(sizes), closed) == (first * BLOCK, 3 * BLOCK, [True])
