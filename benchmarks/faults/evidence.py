"""What is there when the run is over. It is read with plain SQL and from the disk, not through Shotlock."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.faults import journal, pictures
from benchmarks.faults.cluster import Cluster, shotlock
from benchmarks.faults.equipment import FINISHES, STARTS
from benchmarks.faults.outside import Call, GPURender, Message

_SCENES = """
    SELECT id::text, issue_id::text AS issue, position, revision, description FROM storyboards_scene
"""
_SHOTS = """
    SELECT id::text, scene_id::text AS scene, position, revision, description, duration_frames, dialogue,
        start_frame_id::text AS slot, speech_id::text AS speech, merged_into::text
    FROM storyboards_shot
"""
_JOBS = """
    SELECT id::text, slot_id::text AS slot, status, error, claims, attempts, (options->>'seed')::int AS seed,
        queue, series_key::text AS series, batch_id::text AS batch, payload->>'start_from' AS start_from
    FROM media_jobs_job
"""
_ATTEMPTS = """
    SELECT job_id::text AS job, number, outcome, error, adopted, split_part(worker, ':', 2)::int AS pid,
        date_part('epoch', started_at) AS started_at, date_part('epoch', finished_at) AS finished_at,
        charge.id::text AS charge, cost, billing
    FROM media_jobs_attempt AS attempt LEFT JOIN media_jobs_charge AS charge ON attempt_id = attempt.id
"""
_TAKES = """
    SELECT id::text, slot_id::text AS slot, job_id::text AS job, copy_of::text, file,
        date_part('epoch', created_at) AS created_at
    FROM media_jobs_take
"""
_EVENTS = """
    SELECT id, changed_in AS transaction, action, actor, target_key::text AS target, after
    FROM media_jobs_event ORDER BY id
"""
_COMMENTS = "SELECT id::text, slot_id::text AS slot, take_id::text AS take, text FROM storyboards_comment"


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
    #: By file. One that isn't whole has none.
    captions: dict[str, pictures.Caption]
    #: The back ends' own logs: job and claim.
    starts: list[tuple[str, int]]
    finishes: list[tuple[str, int]] = field(default_factory=list)

    changes: list[journal.Change] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    comments: list[Any] = field(default_factory=list)
    #: Each one's content, by its id.
    versions: dict[str, Any] = field(default_factory=dict)

    bill: list[Call] = field(default_factory=list)
    gpu_renders: list[GPURender] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)

    strikes: list[tuple[int, float]] = field(default_factory=list)
    outages: list[tuple[float, float]] = field(default_factory=list)
    log: str = ""
    deaths: list[str] = field(default_factory=list)
    audit: list[dict[str, Any]] = field(default_factory=list)


def gather(cluster: Cluster) -> Evidence:
    media, outside = cluster.home / "media", cluster.outside
    files = {str(path.relative_to(media)) for path in media.rglob("*") if path.is_file()}
    captions = {}
    for name in files:
        with suppress(OSError, KeyError):
            captions[name] = pictures.read((media / name).read_bytes())
    return Evidence(
        gathered_at=time.time(),
        starts=_claims_in(cluster.home / STARTS),
        finishes=_claims_in(cluster.home / FINISHES),
        scenes=cluster.sql(_SCENES),
        shots=cluster.sql(_SHOTS),
        jobs={job.id: job for job in cluster.sql(_JOBS)},
        attempts=cluster.sql(_ATTEMPTS),
        takes=cluster.sql(_TAKES),
        current_takes=dict(cluster.sql("SELECT id::text, take_id::text FROM media_jobs_slot")),
        files=files,
        captions=captions,
        changes=[journal.Change(*row) for row in cluster.sql(journal.READ)],
        events=cluster.sql(_EVENTS),
        comments=cluster.sql(_COMMENTS),
        versions=dict(cluster.sql("SELECT id::text, content FROM storyboards_version")),
        bill=outside.paid.bill[:],
        gpu_renders=[render for server in outside.gpus for render in server.finished],
        messages=outside.receiver.accepted[:],
        strikes=cluster.strikes,
        outages=cluster.outages,
        log=(cluster.home / "log").read_text(),
        deaths=cluster.deaths,
        audit=json.loads(shotlock("audit", "--json"))["violations"],
    )


def _claims_in(log: Path) -> list[tuple[str, int]]:
    log.touch()
    return [(job, int(claim)) for job, claim in map(str.split, log.read_text().splitlines())]
