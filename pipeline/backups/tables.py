"""Rows in and out, in COPY's text format, which every PostgreSQL version reads alike.

The schema isn't stored. Migrations make it, so neither `pg_dump` nor a matching server is needed.
"""

import gzip
from collections.abc import Collection, Iterable
from typing import IO

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import Model
from psycopg import sql

from pipeline.backups.archive import BLOCK, Member

Key = tuple[str, str]

#: True only of one installation at one time. A restored list of loose files could even remove a take
#: from a bucket that the first installation still uses.
PASSING = {
    "django_session",
    "media_jobs_loosefile",
    "media_jobs_outage",
    "media_jobs_reservation",
    "media_jobs_queueinglease",
    "media_jobs_webhookcursor",
    "storyboards_guesttally",
    "storyboards_signintally",
}
#: `migrate` or a starting worker fills these in, so their rows are nobody's work.
GENERATED = {"auth_permission", "django_content_type", "media_jobs_server"}


class Schema:
    """The migrations of this release, and those of them that the database has now."""

    def __init__(self) -> None:
        self._executor = MigrationExecutor(connection)
        self._loader = loader = self._executor.loader
        self._all = [step for step, _ in self._executor.migration_plan(loader.graph.leaf_nodes(), True)]
        self.applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}

    def unknown(self, keys: Iterable[Key]) -> set[Key]:
        squashed = {key for migration in self._loader.disk_migrations.values() for key in migration.replaces}
        return set(keys) - set(self._loader.disk_migrations) - squashed

    def models(self) -> dict[str, type[Model]]:
        """By table, as the applied migrations have left them."""
        state = ProjectState()
        for step in self._all:
            if (step.app_label, step.name) in self.applied:
                step.mutate_state(state, preserve=False)
        models = state.apps.get_models(include_auto_created=True)
        return {model._meta.db_table: model for model in models if not model._meta.proxy}

    def undo_all_but(self, keys: Collection[Key]) -> None:
        unwanted = self.applied - set(keys)
        plan = [(step, True) for step in reversed(self._all) if (step.app_label, step.name) in unwanted]
        self._executor.migrate([], plan)

    def apply(self, keys: Collection[Key]) -> None:
        wanted = set(keys) - self.applied
        self._executor.migrate(
            [], [(step, False) for step in self._all if (step.app_label, step.name) in wanted]
        )


def columns(model: type[Model]) -> list[str]:
    return [str(field.column) for field in model._meta.local_concrete_fields if not field.generated]


def pin_formats() -> None:
    """For this transaction, undo any setting of the server's that would garble a value or stop a copy."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;"
            "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
        )


def dump(table: str, names: list[str], file: IO[bytes]) -> int:
    """Returns the number of rows."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with (
            gzip.GzipFile("", "wb", 3, file) as packed,
            cursor.copy(_copy(table, names, "TO STDOUT")) as copy,
        ):
            for row in copy:
                packed.write(row)
        return int(cursor.rowcount)


def load(table: str, names: list[str], member: Member) -> int:
    """Triggers fire, so each row's `changed_in` becomes a transaction of this server's."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with gzip.GzipFile(fileobj=member) as packed, cursor.copy(_copy(table, names, "FROM STDIN")) as copy:
            while block := packed.read(BLOCK):
                copy.write(block)
        return int(cursor.rowcount)


def lock_and_find_data(tables: Collection[str]) -> bool:
    """Once this has said no, nobody else can write until the transaction ends."""
    if not tables:
        return False
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {_listed(tables)} IN EXCLUSIVE MODE")
    return has_data(tables)


def has_data(tables: Collection[str]) -> bool:
    tests = [f"EXISTS (SELECT FROM {_listed([table])})" for table in set(tables) - PASSING - GENERATED]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {' OR '.join(['false', *tests])}")
        return bool(cursor.fetchone()[0])


def clear(tables: Collection[str]) -> None:
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {_listed([table])}")


def settle(models: dict[str, type[Model]]) -> None:
    """After a load: check the keys, move the counters past the loaded ids, and tell the planner."""
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {_listed(models)}")


def _listed(tables: Iterable[str]) -> str:
    return ", ".join(sql.Identifier(table).as_string() for table in sorted(tables))


def _copy(table: str, names: list[str], direction: str) -> str:
    listed = ", ".join(sql.Identifier(name).as_string() for name in names)
    return f"COPY {_listed([table])} ({listed}) {direction}"
