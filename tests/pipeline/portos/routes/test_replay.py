"""Replays the calls recorded from PortOS. docs/portos-api.md lists the differences that are allowed here."""

import json

import pytest

from media_jobs.execution.claims import claim
from media_jobs.models import Job
from storyboards.records.audit import audit
from tests.jobs import drain
from tests.races.threads import start
from tests.shared import shared_file

pytestmark = pytest.mark.django_db(transaction=True)

#: By the call's place in the recording: a deleted series takes its issues along.
DIFFERENT = dict.fromkeys((57, 58), (404, "PIPELINE_ISSUE_NOT_FOUND"))
#: The recording had a worker. These say what it had done by the time of a call.
STARTED_BEFORE = {12: 11, 52: 49}
FAILED_BEFORE = {17: 16}
FINISHED_BEFORE = {16, 18, 30, 31, 32, 34, 36}
#: This call was made while the next one waited for the model.
OVERLAPPED = 39


def mismatches(theirs, ours, path=""):
    """Where a key of theirs is missing or of another type. Null fits any type, and we may have more keys."""
    if theirs is None or ours is None:
        return [path] if isinstance(theirs, dict | list) else []
    if isinstance(theirs, dict) and isinstance(ours, dict):
        missing = [f"{path}.{key}" for key in theirs if key not in ours]
        shared = theirs.keys() & ours.keys()
        return missing + [
            found for key in shared for found in mismatches(theirs[key], ours[key], f"{path}.{key}")
        ]
    if isinstance(theirs, list) and isinstance(ours, list):
        pairs = enumerate(zip(theirs, ours, strict=False))
        empty = [path] if theirs and not ours and not path.endswith("changes") else []
        return empty + [found for index, pair in pairs for found in mismatches(*pair, f"{path}.{index}")]
    return [] if type(theirs) is type(ours) or {type(theirs), type(ours)} == {int, float} else [path]


class Replay:
    def __init__(self, api, calls):
        self.api, self.calls = api, calls
        self.ids, self.answers = {}, {}

    def send(self, index):
        call = self.calls[index]
        text = json.dumps([call["path"], call.get("request")])
        for theirs, ours in self.ids.items():
            text = text.replace(theirs, ours)
        path, body = json.loads(text)
        data = "" if body is None else json.dumps(body)
        answer = self.answers[index] = self.api.generic(call["method"], path, data, "application/json")
        key = "id" if call["status"] == 201 else "jobId"
        if key in call["response"] and key in answer.json():
            self.ids[call["response"][key]] = answer.json()[key]

    def job_of(self, index):
        return Job.objects.get(pk=self.answers[index].json()["jobId"])


@pytest.mark.slow
def test_the_recorded_calls_get_the_same_status_code_and_shape(api, scripted, chat_server):
    calls = json.loads(shared_file("portos/http-samples.json").read_text())
    replay = Replay(api, calls)
    for index in range(len(calls)):
        if index in STARTED_BEFORE:
            job = replay.job_of(STARTED_BEFORE[index])
            assert claim(job.pk, job.slot_id)
        if index in FAILED_BEFORE:
            api.post(f"/api/media-jobs/{replay.job_of(FAILED_BEFORE[index]).pk}/cancel")
        if index in FINISHED_BEFORE:
            drain()
        if index == OVERLAPPED:
            chat_server.hold()
            waiting = start(lambda: replay.send(OVERLAPPED + 1))
            assert chat_server.asked.wait(60)
            replay.send(index)
            chat_server.resume()
            waiting.result(60)
        elif index not in replay.answers:
            replay.send(index)

    problems = {}
    for index, call in enumerate(calls):
        theirs, ours = call["response"], replay.answers[index].json()
        codes = [answer.get("code") if isinstance(answer, dict) else None for answer in (theirs, ours)]
        found = replay.answers[index].status_code, codes[1]
        if found != DIFFERENT.get(index, (call["status"], codes[0])):
            problems[index] = found, ours
        elif index not in DIFFERENT and (wrong := mismatches(theirs, ours)):
            problems[index] = wrong
    assert problems == {}
    assert [replay.answers[index].json()["status"] for index in (12, 51, 52)] == [
        "running",
        "canceled",
        "canceling",
    ]
    assert audit() == []
