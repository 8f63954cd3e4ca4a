"""Deprecated: queries that are compiled once in each process, and planned once on each connection.

Shotlock doesn't use it. It rests on Django's private compiler, and fails behind a transaction pooler.
"""

import warnings
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Field, Model, QuerySet
from django.db.models.expressions import DatabaseDefault, RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery
from psycopg import RawCursor

warnings.warn(
    "media_jobs.prepared is deprecated. Use the ORM, or django.db.connection.cursor().",
    DeprecationWarning,
    stacklevel=2,
)

M = TypeVar("M", bound=Model)
Row = Sequence[Any]


def param(number: int, kind: "Field[Any, Any] | None" = None) -> RawSQL:
    """Stands for an argument, counting from 1."""
    return RawSQL(f"${number}", (), kind)


def each_id(number: int) -> RawSQL:
    """Stands for an argument that is a list of UUIDs, in an `__in` lookup."""
    return RawSQL(f"SELECT unnest(${number}::uuid[])", ())


class Select(Generic[M]):
    """A queryset. Its joins, deferred fields, annotations and locks apply, but not its prefetches."""

    def __init__(self, queryset: QuerySet[M, Any]) -> None:
        self.queryset = queryset

    def rows(self, *params: object) -> list[Row]:
        """For a queryset of `values_list`."""
        if self.queryset.query.select_for_update and not connection.in_atomic_block:
            raise transaction.TransactionManagementError("A lock needs a transaction.")
        sql, compiler, converters = self._compiled
        rows, _ = execute(sql, *params)
        return list(compiler.apply_converters(rows, converters)) if converters else rows

    def all(self, *params: object) -> list[M]:
        return [self._instance(row) for row in self.rows(*params)]

    def first(self, *params: object) -> M | None:
        return next(iter(self.all(*params)), None)

    @cached_property
    def _compiled(self) -> tuple[str, Any, dict[int, Any]]:
        compiler = self.queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        sql = connection.ops.compose_sql(*compiler.as_sql())  # type: ignore[attr-defined]
        return sql, compiler, compiler.get_converters([column for column, *_ in compiler.select])

    @cached_property
    def _shape(self) -> tuple[list[str], list[Any], dict[str, int]]:
        _, compiler, _ = self._compiled
        names = [compiler.select[index][0].target.attname for index in compiler.klass_info["select_fields"]]
        joins = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
        return names, joins, compiler.annotation_col_map

    def _instance(self, row: Row) -> M:
        names, joins, annotations = self._shape
        instance = self.queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
        for join in joins:
            join.populate(row, instance)
        for name, index in annotations.items():
            setattr(instance, name, row[index])
        return instance


class Update:
    """`queryset.update(**values)`. Calling it returns the number of rows changed."""

    def __init__(self, queryset: QuerySet[Any], **values: object) -> None:
        self.queryset, self.values = queryset, values

    def __call__(self, *params: object) -> int:
        return execute(self._sql, *params)[1]

    @cached_property
    def _sql(self) -> str:
        query = self.queryset.query.chain(UpdateQuery)
        query.add_update_values(self.values)  # type: ignore[attr-defined]
        return str(connection.ops.compose_sql(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql()))  # type: ignore[attr-defined]


def insert(objects: Sequence[M]) -> None:
    """`bulk_create`, with the rows sent as one JSON document. All must use the same database defaults."""
    fields = objects[0]._meta.concrete_fields
    given = {
        field.column: field.attname
        for field in fields
        if not isinstance(value := vars(objects[0])[field.attname], DatabaseDefault)
        and not (field.primary_key and value is None)
    }
    filled_in = [field for field in fields if field.column not in given]
    document = [{column: vars(row)[name] for column, name in given.items()} for row in objects]
    sql = _insert_sql(objects[0]._meta.db_table, tuple(given), tuple(field.column for field in filled_in))
    rows, _ = execute(sql, msgspec.json.encode(document).decode())
    for index, instance in enumerate(objects):
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        for place, field in enumerate(filled_in):
            setattr(instance, field.attname, rows[index][place])


@cache
def _insert_sql(table: str, given: tuple[str, ...], filled_in: tuple[str, ...]) -> str:
    columns, returned = (", ".join(map(connection.ops.quote_name, names)) for names in (given, filled_in))
    sql = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM json_populate_recordset(NULL::{table}, $1)"
    return f"{sql} RETURNING {returned}" if returned else sql


def execute(sql: str, *params: object) -> tuple[list[Row], int]:
    """Run SQL with $1-style parameters. Return its rows, and how many it read or changed."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    # Django's own cursor can't prepare. Its wrappers still give us its errors and its log of queries.
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors, RawCursor(database.connection) as cursor:
        cursor.connection.prepare_threshold = 0
        try:
            wrap(cursor).execute(sql, params)  # type: ignore[arg-type]
        finally:
            cursor.connection.prepare_threshold = None  # Or psycopg would hold on to each ORM query's text.
        return cursor.fetchall() if cursor.rownumber is not None else [], cursor.rowcount
