"""What is there when the run is over. It is read with plain SQL and from the disk, not through Shotlock."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from benchmarks.faults import pictures
from benchmarks.faults.cluster import Cluster, shotlock
from benchmarks.faults.equipment import STARTS

_SCENES = """
    SELECT id::text, issue_id::text AS issue, position, revision, description FROM storyboards_scene
"""
_SHOTS = """
    SELECT id::text, scene_id::text AS scene, position, revision, description, duration_frames, dialogue
    FROM storyboards_shot
"""
_JOBS = """
    SELECT id::text, slot_id::text AS slot, status, error, claims, attempts, (options->>'seed')::int AS seed
    FROM media_jobs_job
"""
_ATTEMPTS = """
    SELECT job_id::text AS job, number, outcome, error, date_part('epoch', started_at) AS started_at
    FROM media_jobs_attempt
"""
_TAKES = """
    SELECT id::text, slot_id::text AS slot, job_id::text AS job, file,
        date_part('epoch', created_at) AS created_at
    FROM media_jobs_take
"""


@dataclass(frozen=True)
class Violation:
    promise: str
    detail: str


@dataclass(frozen=True)
class Evidence:
    gathered_at: float
    scenes: list[Any]
    shots: list[Any]
    jobs: dict[str, Any]
    attempts: list[Any]
    takes: list[Any]
    #: By slot.
    current_takes: dict[str, str | None]
    files: set[str]
    #: By file. A picture that isn't whole has none.
    captions: dict[str, pictures.Caption]
    #: The back end's own log: job and claim.
    starts: list[tuple[str, int]]
    log: str
    deaths: list[str]
    audit: list[dict[str, Any]]


def gather(cluster: Cluster) -> Evidence:
    media, starts = cluster.home / "media", cluster.home / STARTS
    files = {str(path.relative_to(media)) for path in media.rglob("*") if path.is_file()}
    captions = {}
    for name in files:
        with suppress(OSError, KeyError):
            captions[name] = pictures.read((media / name).read_bytes())
    starts.touch()
    return Evidence(
        gathered_at=time.time(),
        starts=[(job, int(claim)) for job, claim in map(str.split, starts.read_text().splitlines())],
        scenes=cluster.sql(_SCENES),
        shots=cluster.sql(_SHOTS),
        jobs={job.id: job for job in cluster.sql(_JOBS)},
        attempts=cluster.sql(_ATTEMPTS),
        takes=cluster.sql(_TAKES),
        current_takes=dict(cluster.sql("SELECT id::text, take_id::text FROM media_jobs_slot")),
        files=files,
        captions=captions,
        log=(cluster.home / "log").read_text(),
        deaths=cluster.deaths,
        audit=json.loads(shotlock("audit", "--json"))["violations"],
    )
