"""PostgreSQL snapshots as cursors. A row is news if the transaction that wrote it isn't in the old one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID

from django.db import connection
from django.db.models import Model, Q

from media_jobs.common.errors import Invalid

_XID = "[0-9]{1,18}"
_SNAPSHOT = re.compile(f"{_XID}:({_XID}):({_XID}(?:,{_XID})*)?")


@dataclass(frozen=True)
class Snapshot:
    text: str
    #: The transactions from this one on had not finished.
    horizon: int
    #: Nor had these earlier ones.
    running: list[int]

    @classmethod
    def parse(cls, text: str, *, name: str = "cursor") -> Self:
        if not (match := _SNAPSHOT.fullmatch(text)):
            raise Invalid(f"since: give the `{name}` of the answer before.")
        return cls(text, int(match[1]), [int(xid) for xid in match[2].split(",")] if match[2] else [])

    def news_until(self, now: "Snapshot") -> Q:
        """What lies past `now` comes next time. A restored backup's rows may lie there for years."""
        return Q(changed_in__gte=self.horizon, changed_in__lt=now.horizon) | Q(changed_in__in=self.running)


@dataclass(frozen=True)
class Source:
    """The rows of a tracked table that have these values in these fields."""

    model: type[Model]
    keys: dict[str, UUID | None]

    def rows(self) -> Any:
        return self.model._default_manager.filter(**self.keys).order_by()


def probe(sources: Sequence[Source], since: Snapshot | None) -> tuple[Snapshot, list[Source]]:
    """The present snapshot, and the sources with news. This one statement is all that an idle poll reads."""
    tests, params = [], list[object]()
    for source in sources if since else ():
        assert since is not None
        columns = {field.name: field.column for field in source.model._meta.fields}
        keys = [f"{columns[name]} {'= %s' if value else 'IS NULL'}" for name, value in source.keys.items()]
        tests.append(
            f"EXISTS (SELECT FROM {source.model._meta.db_table} WHERE {' AND '.join(keys)}"
            " AND (changed_in >= %s AND changed_in < pg_snapshot_xmax(pg_current_snapshot())::text::bigint"
            " OR changed_in = ANY(%s::bigint[])))"
        )
        params += [*filter(None, source.keys.values()), since.horizon, since.running]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(['pg_current_snapshot()::text', *tests])}", params)  # type: ignore[arg-type]
        text, *flags = cursor.fetchone()
    return Snapshot.parse(text), [source for source, flag in zip(sources, flags, strict=False) if flag]
