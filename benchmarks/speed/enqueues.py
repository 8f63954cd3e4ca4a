"""How fast jobs are accepted."""

import http.client
import socket
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from statistics import median

from benchmarks.speed.bare import worker as bare
from benchmarks.speed.bare.models import Target
from benchmarks.speed.rig import Figure, clear_queues, make_issue, running, wait_until
from storyboards.accounts.users import issue_token
from storyboards.models import Issue
from storyboards.rendering.batches import Only, render_batch

CLIENTS = 16
ROUNDS = 5


class Server:
    def __init__(self, port: int) -> None:
        self.port = port
        self.headers = {"Authorization": f"Token {issue_token(username='artist')}"}

    def is_up(self) -> bool:
        with suppress(OSError), closing(http.client.HTTPConnection("127.0.0.1", self.port)) as client:
            client.request("GET", "/healthz")
            return client.getresponse().status == 200
        return False

    def post(self, paths: Sequence[str]) -> list[float]:
        """One client's requests, on one connection. Returns how long each took."""
        times = []
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as client:
            for path in paths:
                started = time.perf_counter()
                client.request("POST", path, headers=self.headers)
                response = client.getresponse()
                answer = response.read()
                times.append(time.perf_counter() - started)
                if response.status != 202:
                    raise RuntimeError(f"{path} answered {response.status}: {answer!r}")
        return times

    def rate(self, paths: Sequence[str]) -> float:
        clear_queues()
        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as clients:
            list(clients.map(self.post, [paths[client::CLIENTS] for client in range(CLIENTS)]))
        return len(paths) / (time.perf_counter() - started)


@contextmanager
def serving() -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server(probe.getsockname()[1])
    with running("pipeline", "serve", "--workers", "0", "--port", str(server.port)):
        wait_until(server.is_up)
        yield server


def render_paths(issue: Issue) -> list[str]:
    return [f"/api/v1/shots/{pk}/render/" for pk in issue.shots.values_list("pk", flat=True)]


def enqueue_rate() -> Iterator[Figure]:
    paths = render_paths(make_issue(320)) * 2  # So half of the requests supersede a live job.
    targets = Target.objects.bulk_create(Target() for _ in range(320))
    bare_paths = [f"/bare/{target.pk}/" for target in targets] * 2
    with serving() as server:
        _warm_up, *rounds = [(server.rate(paths), server.rate(bare_paths)) for _ in range(ROUNDS + 1)]
    ours, baseline = map(median, zip(*rounds, strict=True))
    ratio = ours / baseline
    name = f"Authenticated enqueues a second, {CLIENTS} clients"
    yield Figure(name, f"{ours:.0f}", f"{baseline:.0f}", f"{ratio:.2f}×", "0.6× or more", ratio >= 0.6)


def enqueue_time() -> Iterator[Figure]:
    long, short = render_paths(make_issue(2000))[::100] * 15, render_paths(make_issue(20)) * 15
    with serving() as server:
        times = server.post([path for pair in zip(long, short, strict=True) for path in pair])[80:]
    ours, baseline = median(times[::2]) * 1000, median(times[1::2]) * 1000
    ratio = ours / baseline
    name = "Enqueue time at 2,000 scenes"
    yield Figure(
        name, f"{ours:.1f} ms", f"{baseline:.1f} ms", f"{ratio:.2f}×", "1.15× or less", ratio <= 1.15
    )


def batch_time() -> Iterator[Figure]:
    rounds = []
    for _ in range(ROUNDS):
        issue = make_issue(2000)
        started = time.perf_counter()
        assert render_batch(issue_id=issue.pk, only=Only.MISSING).queued == 2000
        halfway = time.perf_counter()
        for number in range(2000):
            bare.app.send_task("nothing", args=(str(number),), queue="bare")
        rounds.append((halfway - started, time.perf_counter() - halfway))
        clear_queues()
    ours, baseline = map(median, zip(*rounds, strict=True))
    ratio = ours / baseline
    name = "Time to queue a batch of 2,000"
    yield Figure(name, f"{ours:.2f} s", f"{baseline:.2f} s", f"{ratio:.2f}×", "2× or less", ratio <= 2)
