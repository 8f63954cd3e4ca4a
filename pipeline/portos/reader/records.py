"""What every generation of storage yields."""

import hashlib
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from media_jobs.common.text import UNSTORABLE, printable

#: In JSON written as ASCII, what may stand for something that PostgreSQL can't store.
_SUSPECT = re.compile(r"\\u0000|\\ud[89a-f]|NaN|Infinity")


@dataclass(frozen=True)
class Document:
    id: str
    #: Holds nothing that PostgreSQL can't store.
    data: dict[str, Any]
    #: By its path, each value that had to be changed for that, as JSON text.
    originals: dict[str, str] = field(default_factory=dict)

    def digest(self, *, without: tuple[str, ...] = ()) -> str:
        kept = {key: value for key, value in self.data.items() if key not in without}
        return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Unreadable:
    where: str
    problem: str


Found = Document | Unreadable


class Source(Protocol):
    """A collection is `series`, `universes` or `issues`."""

    def count(self, collection: str) -> int | None:
        """None where it would take a whole reading to find out."""

    def read(self, collection: str) -> Iterator[Found]: ...


def document(data: Any, where: str, *, filed_as: str = "") -> Found:
    """`filed_as` is the id of its folder or its row, which stands in where the record has none."""
    if not isinstance(data, dict):
        return Unreadable(where, "It is not a JSON object.")
    originals: dict[str, str] = {}
    try:
        if _SUSPECT.search(json.dumps(data)):
            data = _storable(data, "", originals)
    except RecursionError:
        return Unreadable(where, "It is nested too deeply.")
    given = data.get("id")
    record_id = str(given) if isinstance(given, str | int) and str(given).strip() else printable(filed_as)
    return Document(record_id, data, originals) if record_id else Unreadable(where, "It has no id.")


def parse(raw: bytes | str, where: str, *, filed_as: str) -> Found:
    try:
        return document(json.loads(raw, strict=False), where, filed_as=filed_as)
    except UnicodeDecodeError as error:
        return Unreadable(where, f"Byte {error.start:,} is not {error.encoding.upper()}. Save it as UTF-8.")
    except (ValueError, RecursionError) as error:
        return Unreadable(where, f"It is not valid JSON: {error}.")


def _storable(value: Any, path: str, originals: dict[str, str]) -> Any:
    if isinstance(value, dict):
        cleaned = {}
        for key, item in value.items():
            inner = f"{path}.{printable(key)}".removeprefix(".")
            cleaned[printable(key)] = _storable(item, inner, originals)
            if UNSTORABLE.search(key):
                originals[inner] = json.dumps({key: item})
        return cleaned
    if isinstance(value, list):
        return [_storable(item, f"{path}[{index}]", originals) for index, item in enumerate(value)]
    if isinstance(value, str) and UNSTORABLE.search(value):
        originals[path] = json.dumps(value)
        return printable(value)
    if isinstance(value, float) and not math.isfinite(value):
        originals[path] = json.dumps(value)
        return None
    return value
