"""One upgrade, by the steps of docs/operations.md, and what became of the work."""

import json
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, chdir, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import redis

from benchmarks.processes import ROOT, Background, Changes, own_home, poll, run_shotlock, wait_until
from benchmarks.upgrade.board import WORKERS, Board
from pipeline.embedded import Stack
from pipeline.embedded.postgres import DATABASE
from tests.e2e.studio import Studio
from tests.generators.comfyui_simulated import SimulatedComfyUI
from tests.operations.pgbouncer import pgbouncer

STOPS = ("SIGTERM", "SIGKILL")
PATIENCE_SECONDS = 120


class Count(NamedTuple):
    name: str
    value: object
    kept: bool = True


def upgrade(release: Path, stop: str, *, pooled: bool) -> list[Count]:
    with ExitStack() as ending:
        home = Path(ending.enter_context(tempfile.TemporaryDirectory(prefix="shotlock-upgrade-")))
        gpu = ending.enter_context(SimulatedComfyUI(["ink.safetensors"], render_seconds=0.3, load_seconds=1))
        stack = Stack(home)
        ending.callback(stack.close)
        env = own_home(home) | {"SHOTLOCK_IMAGE_BACKEND": "comfyui", "SHOTLOCK_COMFYUI_URL": gpu.url}
        if pooled:  # The release prepares statements, so it connects directly.
            stack.start()
            env |= stack.environment()

        old = _serve(release, env, home / "release.log", ending)
        board = Board(Studio(old).admin)
        board.get_to_mid_batch(gpu)
        _run(release, env, "backup", home / "before.tar")
        before, live, takes_before = board.slots(), board.live_jobs(), board.takes()
        prompts = len(gpu.running + gpu.pending)
        assert _messages(stack), "The release has no message waiting in Redis."
        if stop == "SIGTERM":
            old.stop()
        else:
            _kill(old, stack)
        left = f"{len(gpu.running + gpu.pending)} of {prompts}", _messages(stack)
        _finish_one_prompt(gpu)

        if pooled:
            env["DATABASE_URL"] = ending.enter_context(pgbouncer(stack.postgres, DATABASE))
        new = _serve(ROOT, env, home / "new.log", ending)
        board.admin.http.base_url = re.findall(r"Shotlock is at (\S+)", new.log)[0] + "api/v1/"
        board.admin.http.timeout = PATIENCE_SECONDS  # The web server starts beside all the workers.
        poll(lambda: board.admin.get("servers/")["results"], PATIENCE_SECONDS, 0.5)
        gpu.resume()
        poll(lambda: not board.live_jobs(), PATIENCE_SECONDS, 1)

        jobs, after, takes = board.jobs(), board.slots(), board.takes()
        landings = Counter((take["job"], take["slot"]) for take in takes)
        once = sum(job["status"] == "completed" and landings[job["id"], job["slot"]] == 1 for job in jobs)
        twice = len(gpu.runs) - len(set(gpu.runs))
        stale = [{key for key, slot in slots.items() if slot["stale"]} for slots in (before, after)]
        lost = len({take["id"] for take in takes_before} - {take["id"] for take in takes})
        drawn = {take["slot"]: take["id"] for take in takes_before if not take["job"]}
        standing = sum(after[slot]["take"]["id"] == take for slot, take in drawn.items())
        findings = json.loads(_run(ROOT, env, "audit", "--json"))["violations"]
        errors = len(re.findall(r"^\S+ \S+ (?:ERROR|CRITICAL) ", new.log, re.MULTILINE))
        running = sum(job["status"] == "running" for job in live)
        counts = [
            Count("Jobs at the stop: running, queued", f"{running}, {len(live) - running}"),
            Count("Prompts that the release left on the server", left[0]),
            Count("Messages that it left in Redis", left[1]),
            Count("Jobs that landed once", f"{once} of {len(jobs)}", once == len(jobs)),
            Count("Prompts that the GPU started twice", twice, not twice),
            Count("Stale takes: before, after", f"{len(stale[0])}, {len(stale[1])}", stale[0] == stale[1]),
            Count("Earlier takes lost", f"{lost} of {len(takes_before)}", not lost),
            Count("Uploads still current", f"{standing} of {len(drawn)}", standing == len(drawn)),
            Count("Findings of `audit`", len(findings), not findings),
            Count("Errors logged", errors, not errors),
        ]
        if not all(count.kept for count in counts):
            unfinished = [job for job in jobs if job["status"] != "completed"]
            print(old.log, new.log, *findings, *unfinished, sep="\n", file=sys.stderr)
        return counts


def _serve(checkout: Path, env: Changes, log: Path, ending: ExitStack) -> Background:
    with chdir(checkout):  # `python -m` looks here first.
        server = Background(
            ["serve", "--port", 0, "--workers", WORKERS], {**env, "PYTHONPATH": checkout}, log
        )
    ending.callback(server.stop)
    server.wait_for_log("Press Ctrl-C", timeout=PATIENCE_SECONDS)
    return server


def _run(checkout: Path, env: Changes, *args: object) -> str:
    """An audit with findings fails too, but says what they are."""
    done = run_shotlock(*args, env={**env, "PYTHONPATH": checkout}, cwd=checkout)
    assert done.stdout or not done.returncode, done.stderr
    return done.stdout


def _kill(server: Background, stack: Stack) -> None:
    """All of Shotlock's processes at one moment. PostgreSQL and Redis live on."""
    spared = {psutil.Process(each.pid) for each in stack.servers}
    spared |= {child for process in spared for child in process.children()}
    doomed = {psutil.Process(server.process.pid), *server.descendants()} - spared
    for step in (psutil.Process.suspend, psutil.Process.kill):
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                step(process)
    server.process.wait()


def _messages(stack: Stack) -> int:
    """An embedded Redis saves nothing, and ends with a `serve` that is stopped."""
    if not stack.redis.running:
        return 0
    with redis.Redis(unix_socket_path=str(stack.redis.socket)) as client:
        return sum(client.llen(key) for key in client.scan_iter("*comfyui*", _type="list"))


def _finish_one_prompt(gpu: SimulatedComfyUI) -> None:
    """So the new code meets a prompt that has ended, one that runs and one that waits."""
    if gpu.pending:
        started = len(gpu.runs)
        gpu.resume()
        wait_until(lambda: len(gpu.runs) > started)
        gpu.hold()
