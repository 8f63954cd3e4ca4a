"""Reading and writing a whole board's rows, where the ORM's usual ways cost several times as much."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import DEFERRED, DateTimeField, JSONField, Model, QuerySet, TextField
from django.db.models.functions import Cast

from storyboards.models import Record

M = TypeVar("M", bound=Model)

_PARSERS: dict[type, Callable[[str], Any]] = {
    DateTimeField: datetime.fromisoformat,
    JSONField: msgspec.json.decode,
}

CHUNK = 2000
UPDATE_ROWS = """
UPDATE {table} stored SET {assignments}
FROM json_populate_recordset(NULL::{table}, %s::json) given WHERE stored.id = given.id
"""


class Columns:
    """Some of a model's fields, for `values_list`. Those that Django loads slowly are fetched as text."""

    def __init__(self, model: type[Model], *, without: Container[str], through: str = "") -> None:
        """`through` is the relation that leads to the model, if the query is of another."""
        fields = [field for field in model._meta.concrete_fields if field.name not in without]
        self.names = [field.attname for field in fields]
        self._parsers = {at: parse for at, field in enumerate(fields) if (parse := _PARSERS.get(type(field)))}
        paths = (f"{through}__{name}" if through else name for name in self.names)
        self.selected = [
            Cast(path, TextField()) if at in self._parsers else path for at, path in enumerate(paths)
        ]

    def values(self, row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, parse in self._parsers.items():
            if values[index] is not None:
                values[index] = parse(values[index])
        return values


def read_rows(rows: QuerySet[M], *, without: Container[str]) -> Iterator[M]:
    """As `defer` and `iterator` would give them. Behind a pooler, the cursor needs a transaction."""
    model, alias, columns = rows.model, rows.db, Columns(rows.model, without=without)
    gaps = [index for index, field in enumerate(model._meta.concrete_fields) if field.name in without]
    for values in map(columns.values, rows.values_list(*columns.selected).iterator()):
        for index in gaps:  # Left to `from_db`, this takes longer than making the instance.
            values.insert(index, DEFERRED)
        yield model.from_db(alias, columns.names, values)


def update_rows(model: type[Record], rows: Mapping[UUID, Mapping[str, Any]]) -> None:
    """By id, the values of the columns that change. The caller has locked the rows, and adds their events.

    `bulk_update` would spend milliseconds on each row, building its CASEs.
    """
    by_columns: defaultdict[frozenset[str], list[dict[str, Any]]] = defaultdict(list)
    for pk, columns in rows.items():
        by_columns[frozenset(columns)].append({"id": pk, **columns})
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        for names, group in by_columns.items():
            assignments = ", ".join(f"{name} = given.{name}" for name in map(quoted, sorted(names)))
            statement = UPDATE_ROWS.format(table=quoted(model._meta.db_table), assignments=assignments)
            for start in range(0, len(group), CHUNK):
                cursor.execute(statement, [msgspec.json.encode(group[start : start + CHUNK]).decode()])
