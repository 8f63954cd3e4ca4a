"""Replays calls recorded from a real ComfyUI against the stand-in, which must answer alike."""

import json
import re

import httpx
import pytest
from websockets.sync.client import connect

from tests.generators.server import png
from tests.processes import wait_until
from tests.shared import shared_file

RECORDINGS = """00-server-info 01-prompt-server-id 02-image-success-client-id 03-cached-result
04-validation-errors 05-video-success 06-execution-error 07-upload-image-to-video 08-cancel-pending
09-interrupt-running 10-interrupt-without-id 11-duplicate-prompt-id 12-interrupt-too-late
13-txt2img-ksampler-progress 14-txt2img-interrupted 15-negative-seed"""

#: Times, counters, the submitted graph, and details that Shotlock never reads.
IGNORED = {"timestamp", "number", "prompt", "meta", "extra_info", "nodes", "executed", "exception_message"}
IGNORED |= {"exception_type", "traceback", "current_inputs", "current_outputs"}
UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}")


def essence(value):
    match value:
        case {"queue_running": running, "queue_pending": pending}:
            return [[item[1] for item in running], [item[1] for item in pending]]
        case {"system": {"comfyui_version": version}}:
            return version
        case {"SaveVideo": {"input": _}}:
            return "a definition"
        case ["execution_interrupted", _]:  # The node at which it stopped is a matter of timing.
            return "execution_interrupted"
        case dict():
            return {key: essence(item) for key, item in value.items() if key not in IGNORED}
        case list():
            return [essence(item) for item in value]
        case str():
            return re.sub(r"_\d{5}_", "_N_", value)
    return value


def load(name):
    return json.loads(shared_file(f"generators/comfyui/{name}.json").read_text())


def send(http, request, note):
    options = {key: request[key] for key in ("json", "params", "data", "content") if key in request}
    if "multipart_file" in request:
        options["files"] = {"image": ("start.png", png(color="red" if note == "other bytes" else "teal"))}
    return http.request(request["method"], request["path"], **options)


@pytest.mark.parametrize("name", RECORDINGS.split())
def test_the_stand_in_answers_as_the_real_server_did(name, comfyui):
    if name < "13":
        comfyui.models["ckpt_name"] = []
    comfyui.hold()
    renamed = {}  # The ids and file names that a server chooses: the real one's, and the stand-in's.
    with httpx.Client(base_url=comfyui.url, verify=False) as http:
        for exchange in load(name)["http"]:
            text = json.dumps(exchange)
            for theirs, ours in renamed.items():
                text = text.replace(theirs, ours)
            note, request, expected = json.loads(text).values()
            if "Range" in request.get("headers", {}):
                continue
            if request["path"].startswith("/history/") and expected["body"]:
                comfyui.resume()
            if request["path"] == "/queue" and name.startswith("09"):
                continue  # Recorded in the moment between the interrupt and the stop.
            wait_until(lambda: comfyui.stalled or not comfyui.running)
            if note == "after output file was deleted on disk":
                comfyui.files.clear()

            response = send(http, request, note)

            assert response.status_code == expected["status"], (note, request["path"])
            if "binary_bytes" in expected["body"]:
                assert response.content[:12].hex() == expected["body"]["first16_hex"][:24]
            elif not isinstance(expected["body"], str):
                recorded = json.dumps(expected["body"])
                if name.startswith("01") and not renamed:
                    renamed[expected["body"]["prompt_id"]] = response.json()["prompt_id"]
                    recorded = UUID.sub(response.json()["prompt_id"], recorded)
                assert essence(response.json()) == essence(json.loads(recorded)), (note, request["path"])
                names = [re.findall(r"\w+_\d{5}_\.\w+", said) for said in (recorded, response.text)]
                renamed |= dict(zip(*names, strict=True))


def test_the_stand_in_sends_progress_and_the_ending_as_the_real_server_did(comfyui):
    def kept(event):
        ending = event["type"] == "executing" and event["data"]["node"] is None
        return ending or event["type"] == "progress" or event["type"].startswith("execution_")

    recording = load("13-txt2img-ksampler-progress")
    submission = recording["http"][0]["request"]["json"]
    expected = [essence(event) for event in recording["websocket"] if kept(event)]

    with connect(f"ws://127.0.0.1:{comfyui.port}/ws?clientId={submission['client_id']}") as socket:
        httpx.post(f"{comfyui.url}/prompt", json=submission, verify=False)
        assert [essence(json.loads(socket.recv(30))) for _ in expected] == expected
