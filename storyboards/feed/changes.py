"""Reads flat rows rather than model instances, so that a feature film's board comes in one quick answer."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Q

from media_jobs.common.garbage import seldom_collecting
from media_jobs.models import LIVE, Job, Slot, Status
from media_jobs.monitoring.explanations import explain
from storyboards.feed.comments import open_counts
from storyboards.feed.cursors import Snapshot, Source, probe
from storyboards.feed.sharing import Cause, judge_news
from storyboards.feed.staleness import judge
from storyboards.models import (
    Comment,
    Issue,
    Record,
    Reference,
    tree,
)
from storyboards.records.bulk import read_values
from storyboards.records.emptied import emptied_in
from storyboards.rendering.verdicts import Standing

Row = dict[str, Any]

_JOB_FIELDS = (
    "id",
    "batch",
    "status",
    "progress",
    "error",
    "warnings",
    "waiting_on",
    "last_error",
    "silent_since",
    "held_since",
    "next_try_at",
    "kind",
    "options",
)


class Check(StrEnum):
    """Which takes to check for staleness. It means composing their prompts, which is the slow part."""

    NONE = "none"
    CHANGED = "changed"
    ALL = "all"


@dataclass
class Changes:
    cursor: str
    #: Whether this is everything, rather than news.
    whole: bool
    records: list[Row] = field(default_factory=list)
    slots: list[Row] = field(default_factory=list)
    stale: dict[str, bool] = field(default_factory=dict)
    #: By slot, for those of the same takes that have ever been reviewed.
    reviews: dict[str, Row] = field(default_factory=dict)
    #: The scenes that have lost all their shots, or None if no scene or shot has changed.
    emptied: list[UUID] | None = None
    #: The number of open threads, for each target whose comments have changed.
    comments: dict[str, int] = field(default_factory=dict)


def read_changes(*, series_id: UUID, issue_id: UUID | None, since: str, check: Check) -> Changes:
    """An issue's rows, or with no issue a series' own. Deleted ones are among them."""
    old = Snapshot.parse(since) if since else None
    tables = _record_sources(series_id, issue_id)
    keys = {"issue_key": issue_id} | ({} if issue_id else {"series_key": series_id})
    slots, jobs = Source(Slot, keys), Source(Job, keys)
    comments = Source(Comment, keys)
    # An issue's pictures are also made from its series' references, which are in no issue.
    shared = {"issue_key": None, "series_key": series_id}
    pictures, sheets = Source(Slot, shared | {"role": Reference.role("picture")}), Source(Job, shared)
    # Taken before any row is read, so whatever commits meanwhile is sent again rather than missed.
    now, active = probe([*tables, comments, slots, jobs, *([pictures, sheets] if issue_id else [])], old)

    def writers(*sources: Source) -> frozenset[int]:
        return frozenset(writer for source in sources for writer in active.get(source, ()))

    if old is None or old.horizon > now.horizon:  # The second: the database has been replaced.
        changes, cause = Changes(now.text, whole=True), None
        with seldom_collecting():
            changes.records = [row for source in tables for row in _records(source, Q())]
            changes.slots = _slots(slots.rows().exclude(job=None, take=None))
        changes.slots += _slots(pictures.rows()) if issue_id else []
        changes.comments = open_counts(comments.rows(), None)
    else:
        changes, news = Changes(now.text, whole=False), old.news_until(now)
        changes.records = [row for source in tables if source in active for row in _records(source, news)]
        touched = {row["id"] for row in changes.records if row["type"] in _contents()}
        if slots in active:
            changes.slots = _slots(slots.rows().filter(news))
            touched |= {row["target"] for row in changes.slots}
        if comments in active:
            changes.comments = open_counts(comments.rows(), news)
        if jobs in active:
            progressed = slots.rows().filter(pk__in=jobs.rows().filter(news).values("slot"))
            changes.slots += _slots(progressed.exclude(news))
        outside = writers(*(source for source in tables if source.model._meta.model_name not in _contents()))
        cause = Cause(news, frozenset(touched), writers(*tables, slots), outside)
        if writers(pictures, sheets):
            moved = pictures.rows().filter(news | Q(pk__in=sheets.rows().filter(news).values("slot")))
            changes.slots += (rows := _slots(moved))
            # Progress changes nothing else. A sheet that is asked for, lands or fails does.
            if pictures in active or any(row["job"]["status"] not in LIVE for row in rows if row["job"]):
                cause = cause._replace(pictures=writers(pictures, sheets))
    if issue_id and any(row["type"] in ("scene", "shot") for row in changes.records):
        changes.emptied = list(emptied_in(issue_id))
    if check != Check.NONE:
        changes.stale, standings = (
            judge_news(cause, series_id=series_id, issue_id=issue_id)
            if cause and check == Check.CHANGED
            else judge(series_id=series_id, issue_id=issue_id, touched=None)
        )
        changes.reviews = {str(slot_id): _review(standing) for slot_id, standing in standings.items()}
    return changes


@cache
def _contents() -> set[str | None]:
    """The kinds of record in an issue. Any other may go into many of its prompts."""
    return {model._meta.model_name for model in tree.contents_of(Issue)}


def _record_sources(series_id: UUID, issue_id: UUID | None) -> list[Source]:
    """A series' page leaves out its issues' contents. An issue's page leaves out the other issues."""
    sources = []
    for model in tree.kinds():
        paths = tree.paths_from(model)
        keys: dict[str, UUID | None] = {paths["series"]: series_id}
        if issue_id and "issue" in paths:
            keys = {paths["issue"]: issue_id}
        elif model in tree.contents_of(Issue):
            if not any(field.null for field in model._meta.fields if field.name == paths["issue"]):
                continue
            keys[paths["issue"]] = None  # Such as a season's cover.
        sources.append(Source(model, {"id" if path == "pk" else path: key for path, key in keys.items()}))
    return sources


def _records(source: Source, which: Q) -> list[Row]:
    model = source.model
    assert issubclass(model, Record)
    names = ["id", "revision", "deleted_at", "deleted_with"]
    names += [*model.holders, *model.editable, *model.read_only, *model.slot_fields]
    keys, kind = ("type", *names), model._meta.model_name
    rows = read_values(source.rows().filter(which), names)
    return [dict(zip(keys, (kind, *row), strict=True)) for row in rows]


def _slots(rows: Any) -> list[Row]:
    columns = (
        "id",
        "target_key",
        "role",
        "take",
        "chosen",
        "pinned",
        "take__final",
        "take__backend",
        "take__seconds",
        *(f"job__{name}" for name in _JOB_FIELDS),
    )
    found = read_values(rows, columns)
    return [
        {
            "id": slot_id,
            "target": target,
            "role": role,
            "take": take,
            "chosen": chosen,
            "pinned": pinned,
            "final": bool(final),
            "animatic": backend == "animatic",
            "seconds": seconds,
            "uploaded": backend == "",
            "job": _explained(dict(zip(_JOB_FIELDS, job, strict=True))) if job[0] else None,
        }
        for slot_id, target, role, take, chosen, pinned, final, backend, seconds, *job in found
    ]


def _review(standing: Standing) -> Row:
    review = standing.review
    verdict = {"by": review.reviewer, "at": review.created_at, "take": review.take_id} if review else {}
    return {"state": standing.state, **verdict}


def _explained(job: Row) -> Row:
    """Options can be long, and are sent only for a job that has failed."""
    kind, options = job.pop("kind"), job.pop("options")
    job["explanation"] = explain(
        job["error"] or job["last_error"], status=job["status"], kind=kind, options=options
    )
    job["options"] = options if job["status"] == Status.FAILED else None
    return job
