"""Keeps PostgreSQL's planner from taking a table that was just filled for an empty one.

That happens after a large write has been rolled back, until autovacuum next comes by. The planner then
nests one full scan in another, and reading a board takes time in the cube of its size.
"""

from django.db import connection
from django.db.models import Model

#: Fewer rows than this are quick to read under any plan.
FEW = 50


def note_growth(model: type[Model], rows: int) -> None:
    """Have a table analyzed if these new rows are more than all that the planner knows of."""
    if rows < FEW:
        return
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute("SELECT reltuples FROM pg_class WHERE oid = %s::regclass", [table])
        if cursor.fetchone()[0] < rows:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")  # It neither waits nor holds up a write.
