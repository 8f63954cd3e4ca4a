"""Keeps the database's schema up to date, so that nobody has to remember `migrate`."""

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from media_jobs.common.locks import long_lock

MIGRATION_LOCK = int.from_bytes(b"shotlock")


def apply_migrations() -> None:
    """Commands that start together take turns, and the later ones find nothing left to do."""
    if connection.vendor != "postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must name a PostgreSQL database: Shotlock needs its row locks."
        )
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            with long_lock(MIGRATION_LOCK):
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    finally:
        connection.close()  # Leaves nothing open for a fork to share.
