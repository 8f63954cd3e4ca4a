"""Triggers and queries that make a fault strike at the worst moment."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

import psycopg

from benchmarks.faults import journal
from benchmarks.faults.cluster import Cluster
from benchmarks.processes import poll
from pipeline.processes.supervisor import Child

T = TypeVar("T")

#: How long a fault waits for its moment. After that it strikes anyway.
PATIENCE_SECONDS = 10

_TRIGGERS = """
    CREATE TABLE commits AS SELECT false AS fail;
    CREATE FUNCTION fail_commit() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF (SELECT fail FROM commits) THEN RAISE disk_full; END IF;
        RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER fail_commit AFTER INSERT ON media_jobs_job
        INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail_commit();

    CREATE TABLE disk AS SELECT false AS is_full;
    CREATE FUNCTION fail_write() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF (SELECT is_full FROM disk) THEN RAISE disk_full; END IF;
        RETURN NULL;
    END $$;
    DO $$ DECLARE name text; BEGIN
        FOR name IN SELECT tablename FROM pg_tables WHERE tablename ~ '^(media_jobs|storyboards)_' LOOP
            EXECUTE 'CREATE TRIGGER fail_write BEFORE INSERT OR UPDATE OR DELETE ON ' || name
                || ' EXECUTE FUNCTION fail_write()';
        END LOOP;
    END $$;

    CREATE FUNCTION pass_gate() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_advisory_xact_lock_shared(hashtext(current_setting('application_name')));
        RETURN NULL;
    END $$;
    CREATE TRIGGER pass_gate AFTER UPDATE ON media_jobs_slot EXECUTE FUNCTION pass_gate();
"""
_CLOSE_GATE = "SELECT WHERE pg_try_advisory_lock(hashtext(%s))"
_AT_THE_GATE = "SELECT FROM pg_stat_activity WHERE application_name = %s AND wait_event = 'advisory'"
_RENDERING = """
    SELECT split_part(worker, ':', 2)::int AS pid
    FROM media_jobs_job AS job JOIN media_jobs_attempt ON job_id = job.id AND number = claims
    WHERE status = 'running'
"""


def set_traps(cluster: Cluster) -> None:
    """It locks every table, so no process may be running yet."""
    cluster.sql(_TRIGGERS + journal.INSTALL)


@contextmanager
def failing_commits(cluster: Cluster) -> Iterator[None]:
    """Those that add a job. Its message has left by then."""
    cluster.sql("UPDATE commits SET fail = true")
    yield
    cluster.sql("UPDATE commits SET fail = false")


@contextmanager
def full_database(cluster: Cluster) -> Iterator[None]:
    """Every write gets the error of a full disk. Reads go on."""
    cluster.sql("UPDATE disk SET is_full = true")
    yield
    cluster.sql("UPDATE disk SET is_full = false")


@contextmanager
def held_with_a_slot_locked(cluster: Cluster, child: Child) -> Iterator[bool]:
    """Keeps the child in the middle of an enqueue or a landing. False if it came to neither."""
    with ExitStack() as cleanup:

        def close_the_gate() -> bool:
            gate = cleanup.enter_context(cluster.connect())
            return bool(wait_for(lambda: gate.execute(_CLOSE_GATE, [child.name]).rowcount))

        yield bool(wait_for(close_the_gate) and wait_for(lambda: cluster.sql(_AT_THE_GATE, child.name)))


def rendering_processes(cluster: Cluster) -> set[int]:
    return {row.pid for row in cluster.sql(_RENDERING)}


def wait_for(find: Callable[[], T]) -> T | None:
    def attempt() -> T | None:
        with suppress(psycopg.OperationalError):  # Faults overlap, so the database may be down.
            return find()
        return None

    return poll(attempt, PATIENCE_SECONDS, pause=0.05) or None
