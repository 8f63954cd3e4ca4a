"""Entity tags. They follow what people write, and no render moves one."""

import hashlib
from collections.abc import Iterable
from typing import Any

import msgspec

from media_jobs.common.errors import Conflict
from storyboards.models import Cover, Record


class PreconditionFailed(Conflict):
    code = "PIPELINE_EDIT_CONFLICT"


def entity_tag(records: Iterable[Record], more: Any = None) -> str:
    """Of these records, in this order."""
    versions = [_version(record) for record in records]
    text = msgspec.json.encode([list(filter(None, versions)), more], order="sorted")
    return f'"{hashlib.sha256(text).hexdigest()[:32]}"'


def _version(record: Record) -> Any:
    if isinstance(record, Cover):  # A first render adds a blank cover, which is no edit.
        return record.description and (record.side, record.description)
    return record.pk, record.revision, record.extra


def check_tag(if_match: str | None, current: str) -> None:
    """A proxy that compresses marks a tag as weak, and a shell may have eaten its quotes."""
    if if_match is None:
        return
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if not tags & {"*", current.strip('"')}:
        raise PreconditionFailed(
            "Someone has changed this since you read it. Read it again, and redo your change."
        )
