"""What the reverse migration adds to an entry, so that going forward again gives the very same row.

    "shotlock": {"id": ..., "fields": {column: value}, "extra": {key: {"wrote": ..., "was": ...}}}

`fields` holds what the old keys can't say. `extra` holds the keys that were written over or added.
"""

from datetime import datetime
from typing import Any
from uuid import UUID

KEY = "shotlock"


def deleted_key(kind: str) -> str:
    """Deleted rows get a list of their own, as the old shape can't hide an entry."""
    return f"deleted{kind.title()}s"


def read(entry: Any) -> dict[str, Any]:
    """Empty unless the entry has a memo of ours."""
    memo = entry.get(KEY) if isinstance(entry, dict) else None
    return memo if isinstance(memo, dict) and {"id", "fields"} <= memo.keys() else {}


def plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value


def restore_fields(row: Any, memo: dict[str, Any]) -> None:
    if memo:
        for name, value in {"id": memo["id"], **memo["fields"]}.items():
            setattr(row, name, row._meta.get_field(name).to_python(value))


def extra_changes(was: dict[str, Any], wrote: dict[str, Any]) -> dict[str, Any]:
    changes = {key: _sides(key, was=was, wrote=wrote) for key in was.keys() | wrote.keys()}
    return {key: sides for key, sides in changes.items() if len(sides) < 2 or sides["was"] != sides["wrote"]}


def restored_extra(rest: dict[str, Any], memo: dict[str, Any]) -> dict[str, Any]:
    """A key that was changed in the document since then keeps its new value."""
    extra = dict(rest)
    for key, sides in memo.get("extra", {}).items():
        if (key in rest, rest.get(key)) == ("wrote" in sides, sides.get("wrote")):
            extra.pop(key, None)
            if "was" in sides:
                extra[key] = sides["was"]
    return extra


def _sides(key: str, **versions: dict[str, Any]) -> dict[str, Any]:
    return {side: values[key] for side, values in versions.items() if key in values}
