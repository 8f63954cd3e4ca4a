"""What stalled clients cost everyone else: python -m benchmarks.stalls [CASE ...]

Each case starts `serve`, stalls 200 clients in one way, and then times `/healthz` and an edit of another
scene. `--checkout` measures another copy of Shotlock, such as an earlier release.
"""

import argparse
import os
import socket
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
import psycopg

from benchmarks.processes import ROOT
from pipeline.embedded import Stack
from tests.e2e.studio import Person, serving
from tests.scripted import mp4

TRIES = 10
PATIENCE_SECONDS = 5


def request(method: str, path: str, headers: Mapping[str, str], body: bytes = b"") -> bytes:
    fields = {"Host": "localhost", "Content-Type": "application/json", "Content-Length": len(body), **headers}
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body


@contextmanager
def clients(origin: str, sent: bytes, count: int) -> Iterator[list[socket.socket]]:
    """Each sends these bytes, and then neither sends nor reads."""
    with ExitStack() as stack:
        lines = [stack.enter_context(socket.socket()) for _ in range(count)]
        for line in lines:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            line.settimeout(60)
            line.connect(("127.0.0.1", urlsplit(origin).port))
            line.sendall(sent)
        yield lines


def large_video(megabytes: int) -> bytes:
    """A short clip, filled up with a box of the kind that players skip."""
    size = megabytes * 2**20
    return mp4() + size.to_bytes(4) + b"free" + bytes(size - 8)


def stalling_requests(headers: Mapping[str, str], scene: Mapping[str, Any], take: str) -> dict[str, bytes]:
    """The last needs the scene's row to be locked, and the one before it a model that doesn't answer."""
    edit = request("PATCH", f"/api/v1/scenes/{scene['id']}/", headers, b'{"description": "Too late."}')
    refine = f"/api/pipeline/issues/{scene['issue']}/stages/storyboards/scenes/0/image-prompts"
    return {
        "half-a-header": b"GET /healthz HTTP/1.1\r\nHost: loc",
        "half-a-body": edit[:-5],
        "unread-download": request("GET", f"/api/v1/takes/{take}/file/", headers),
        "refinement": request("POST", refine, headers, b'{"count": 1}'),
        "locked-row": edit,
    }


def slowest(call: Callable[[], httpx.Response]) -> str:
    times = []
    for _ in range(TRIES):
        start = time.monotonic()
        try:
            call().raise_for_status()
        except httpx.TimeoutException:
            return f"over {PATIENCE_SECONDS} s"
        times.append(time.monotonic() - start)
        time.sleep(0.2)
    return f"{max(times):.2f} s"


def measure(person: Person, home: Path, case: str, count: int) -> None:
    issue = person.post("issues/", series=person.post("series/", name=case)["id"], title=case)["id"]
    scene, other = (person.post(f"issues/{issue}/scenes/", description="Rain.") for _ in range(2))
    take = person.upload(f"slots/{scene['video']['id']}/takes/", "clip", large_video(30))["id"]
    cookies = "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())
    headers = {"Cookie": cookies, "X-CSRFToken": person.http.cookies["csrftoken"]}
    person.http.timeout = httpx.Timeout(PATIENCE_SECONDS)
    with psycopg.connect(Stack(home).postgres.url) as database:
        if case == "locked-row":
            database.execute("SELECT FROM storyboards_scene WHERE id = %s FOR UPDATE", [scene["id"]])
        with clients(person.url, stalling_requests(headers, scene, take)[case], count):
            time.sleep(3)
            health = slowest(lambda: person.http.get(f"{person.url}/healthz"))
            edit = slowest(
                lambda: person.http.patch(f"scenes/{other['id']}/", json={"slugline": str(time.time())})
            )
    print(f"{case:18}/healthz {health:10} an edit {edit}", flush=True)


def main() -> None:
    cases = list(stalling_requests({}, {"id": "", "issue": ""}, ""))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"Of {', '.join(cases)}. By default, all.")
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--checkout", type=Path, default=ROOT)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(cases):
        parser.error(f"There is no case called {unknown.pop()}.")
    os.chdir(arguments.checkout)  # `python -m` looks here first.
    for case in arguments.cases or cases:
        with socket.create_server(("127.0.0.1", 0)) as silent, tempfile.TemporaryDirectory() as home:
            model = {
                "SHOTLOCK_LLM_URL": f"http://127.0.0.1:{silent.getsockname()[1]}",
                "SHOTLOCK_LLM_MODEL": "m",
            }
            with serving(Path(home), model, ("--workers", "0")) as studio:
                measure(studio.admin, Path(home), case, arguments.clients)


if __name__ == "__main__":
    main()
