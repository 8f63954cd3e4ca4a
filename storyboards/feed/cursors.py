"""Asks which tracked tables have changed since a snapshot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model

from media_jobs.events.snapshots import Snapshot as Snapshot


@dataclass(frozen=True, eq=False)
class Source:
    """The rows of a tracked table that have these values in these fields."""

    model: type[Model]
    keys: Mapping[str, UUID | str | None]

    def rows(self) -> Any:
        return self.model._default_manager.filter(**self.keys).order_by()


def probe(sources: Sequence[Source], since: Snapshot | None) -> tuple[Snapshot, dict[Source, list[int]]]:
    """The present snapshot, and the sources with news, each with the transactions that wrote its news.

    This one statement is all that an idle poll reads.
    """
    tests, params = [], list[object]()
    for source in sources if since else ():
        assert since is not None
        columns = {field.name: field.column for field in source.model._meta.fields}
        keys = [f"{columns[name]} {'= %s' if value else 'IS NULL'}" for name, value in source.keys.items()]
        tests.append(
            f"ARRAY(SELECT DISTINCT changed_in FROM {source.model._meta.db_table} WHERE {' AND '.join(keys)}"
            " AND (changed_in >= %s AND changed_in < pg_snapshot_xmax(pg_current_snapshot())::text::bigint"
            " OR changed_in = ANY(%s::bigint[])))"
        )
        params += [*filter(None, source.keys.values()), since.horizon, since.running]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(['pg_current_snapshot()::text', *tests])}", params)  # type: ignore[arg-type]
        text, *writers = cursor.fetchone()
    return Snapshot.parse(text), {source: ids for source, ids in zip(sources, writers, strict=False) if ids}
