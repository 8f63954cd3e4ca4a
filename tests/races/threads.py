"""Real threads, each with a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection, connections

from tests.processes import wait_until


def start(action):
    """Run the action on another connection, and return its future."""

    def run():
        try:
            return action()
        finally:
            connections.close_all()

    pool = ThreadPoolExecutor(1)
    future = pool.submit(run)
    pool.shutdown(wait=False)
    return future


def elsewhere(action):
    """Run the action to its end on another connection. It would time out if this one held a lock it needs."""
    return start(action).result(30)


def together(*actions):
    return [future.result(60) for future in [start(action) for action in actions]]


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
        return bool(cursor.fetchone())


def until_blocked_or_done(future):
    wait_until(lambda: future.done() or someone_waits_for_a_lock())
    return future
