"""A row of `media-jobs.json`."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from media_jobs.models import LIVE
from pipeline.portos.owners import Owner, parse_owner
from pipeline.portos.reader.records import Document
from storyboards.backfill.entries import as_moment, as_number
from storyboards.backfill.ids import ROOT, derive

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_PRIVATE_KEY = re.compile(
    r"(?i:secret|passw|credential|cookie|authoriz|bearer|apikey)"
    r"|(?:^|[_-])(?i:key|token|auth|path|dir|url|env|header)s?$"
    r"|[a-z0-9](?:Key|Token|Auth|Path|Dir|Url|URL|Header)s?$"
)
_PATH = re.compile(r"~?/[^\s/]+/|[A-Za-z]:\\|\\\\|[a-z]+://")


@dataclass(slots=True)
class OldJob:
    id: str
    kind: str
    status: str
    owner: str
    queued_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    error: str
    #: With no secrets, and no paths of the old host.
    params: dict[str, Any]
    #: The file that it started from and the one that it made, by their names alone.
    start_image: str = ""
    filename: str = ""
    seed: int | None = None

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def parsed_owner(self) -> Owner | None:
        return parse_owner(self.owner)

    @property
    def prompt(self) -> str:
        return text_in(self.params, "prompt")


def read_job(document: Document) -> OldJob:
    data = document.data
    params, result = object_in(data, "params"), object_in(data, "result")
    return OldJob(
        id=document.id,
        kind=text_in(data, "kind"),
        status=text_in(data, "status").replace("cancelled", "canceled"),
        owner=text_in(data, "owner"),
        queued_at=as_moment(data.get("queuedAt")) or timezone.now(),
        started_at=as_moment(data.get("startedAt")),
        finished_at=as_moment(data.get("completedAt")),
        error=text_in(data, "error"),
        params=_public(params),
        start_image=re.split(r"[/\\]", text_in(params, "initImagePath"))[-1],
        filename=text_in(result, "filename"),
        seed=seed_in(result if "seed" in result else params),
    )


def is_uuid(text: str) -> bool:
    return bool(_UUID.fullmatch(text))


def job_uuid(old_id: str) -> UUID:
    """A job keeps its id. One that is no UUID always gets the same stand-in."""
    return UUID(old_id) if is_uuid(old_id) else derive(ROOT, "job", old_id)


def text_in(data: dict[str, Any], key: str) -> str:
    return value if isinstance(value := data.get(key), str) else ""


def object_in(data: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := data.get(key), dict) else {}


def seed_in(data: dict[str, Any]) -> int | None:
    return whole_number_in(data, "seed", 0, 2**63 - 1)


def whole_number_in(data: dict[str, Any], key: str, lowest: float, highest: float) -> int | None:
    """Also from 512.0 or "512"."""
    number = as_number(data.get(key))
    return int(number) if number is not None and lowest <= number <= highest and number % 1 == 0 else None


def _public(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _public(item)
            for key, item in value.items()
            if key in ("prompt", "negativePrompt") or not (_PRIVATE_KEY.search(key) or _is_path(item))
        }
    return [_public(item) for item in value if not _is_path(item)] if isinstance(value, list) else value


def _is_path(value: Any) -> bool:
    return isinstance(value, str) and bool(_PATH.match(value))
