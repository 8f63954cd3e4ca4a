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


def read_values(rows: QuerySet[Any], paths: Sequence[str], *, chunked: bool = False) -> Iterator[list[Any]]:
    """As `values_list` would give them. Those that Django loads slowly are fetched as text.

    If `chunked`, few are in memory at once. Behind a pooler, that needs a transaction.
    """
    kinds = (type(_field_at(rows.model, path)) for path in paths)
    parsers = [(index, _PARSERS[kind]) for index, kind in enumerate(kinds) if kind in _PARSERS]
    selected: list[Any] = list(paths)
    for index, _ in parsers:
        selected[index] = Cast(paths[index], TextField())
    found = rows.values_list(*selected)
    for values in map(list, found.iterator() if chunked else found):
        for index, parse in parsers:
            if (text := values[index]) is not None:
                values[index] = parse(text)
        yield values


def read_rows(rows: QuerySet[M], *, without: Container[str]) -> Iterator[M]:
    """As `defer` and `iterator` would give them."""
    model, alias, names = rows.model, rows.db, columns_of(rows.model, without=without)
    gaps = [index for index, field in enumerate(model._meta.concrete_fields) if field.name in without]
    for values in read_values(rows, names, chunked=True):
        for index in gaps:  # Left to `from_db`, this takes longer than making the instance.
            values.insert(index, DEFERRED)
        yield model.from_db(alias, names, values)


def columns_of(model: type[Model], *, without: Container[str]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.name not in without]


def _field_at(model: Any, path: str) -> object:
    name, _, rest = path.partition("__")
    field = model._meta.get_field(name)
    return _field_at(field.related_model, rest) if rest else field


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
