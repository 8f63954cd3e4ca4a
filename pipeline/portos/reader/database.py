"""The current generation, which keeps records in PostgreSQL."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from media_jobs.common.errors import Invalid
from pipeline.portos.reader.records import Found, parse

_TABLES = {"series": "pipeline_series", "universes": "universes", "issues": "pipeline_issues"}
_SHAPE = (
    "--database must look like postgres://USER:PASSWORD@HOST:PORT/NAME. "
    "In a password, write @ as %40, / as %2F, % as %25 and a space as %20."
)


class Database:
    """All reads see one snapshot, in a transaction that the server holds to be read-only."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection = connection
        for collection in ("series", "issues"):
            if not self._exists(collection):
                raise Invalid(f"The --database has no table {_TABLES[collection]}. Is it PortOS's?")

    def count(self, collection: str) -> int:
        count: int = self.connection.execute(_query("SELECT count(*) FROM {}", collection)).fetchall()[0][0]
        return count

    def read(self, collection: str) -> Iterator[Found]:
        if not self._exists(collection):
            return
        with self.connection.cursor(name=f"shotlock_{collection}") as cursor:
            cursor.itersize = 5  # A record can run to megabytes.
            cursor.execute(
                _query("SELECT id::text, coalesce(data::text, 'null') FROM {} ORDER BY id", collection)
            )
            for record_id, text in cursor:
                yield parse(text, f"{_TABLES[collection]} row {record_id}", filed_as=record_id)

    def _exists(self, collection: str) -> bool:
        return bool(self.connection.execute("SELECT to_regclass(%s)", [_TABLES[collection]]).fetchall()[0][0])


@contextmanager
def open_database(url: str) -> Iterator[Database]:
    """No error that this raises holds the password, in its message or in its cause."""
    options = {"connect_timeout": "10", "application_name": "shotlock", **_options(url)}
    try:
        with closing(psycopg.connect(**options, client_encoding="utf8")) as connection:
            connection.read_only = True
            connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            yield Database(connection)
    except psycopg.Error as error:
        cause = " ".join(str(error).split())
        if password := options.get("password"):
            cause = cause.replace(password, "***")
        raise Invalid(f"Can't read the --database: {cause}") from None


def _options(url: str) -> dict[str, Any]:
    # libpq would take the rest of such a password for a host or a port, and quote it in an error.
    if not url.startswith(("postgres://", "postgresql://")) or re.match(r"\w+://[^:/]*:[^@]*[@/].*@", url):
        raise Invalid(_SHAPE)
    try:
        options = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise Invalid(_SHAPE) from None
    options.pop("client_encoding", None)
    return options


def _query(template: str, collection: str) -> sql.Composed:
    return sql.SQL(template).format(sql.Identifier(_TABLES[collection]))
