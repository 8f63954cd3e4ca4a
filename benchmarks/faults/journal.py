"""The run's own record of every change to a row. Triggers write it, so it holds whatever was committed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]

#: The number that the set-up's requests bear.
SET_UP = 0
#: By table: its key, and the columns that are watched.
WATCHED = {
    "storyboards_scene": ("id", "description", "position", "deleted_at"),
    "storyboards_shot": (
        *("id", "description", "duration_frames", "dialogue", "timed_by"),
        *("scene_id", "position", "deleted_at", "start_frame_id"),
    ),
    "storyboards_comment": ("id", "slot_id", "take_id", "text"),
    "storyboards_review": ("id", "slot_id", "take_id", "verdict", "seen"),
    "storyboards_version": ("id", "name"),
    "media_jobs_slot": ("id", "target_key", "take_id", "chosen", "pinned"),
    "media_jobs_job": ("id", "slot_id", "status"),
    "media_jobs_take": ("id", "slot_id", "job_id", "copy_of"),
    "media_jobs_charge": ("id", "series_key", "cost"),
    "media_jobs_budget": ("key", "amount"),
}

_FUNCTION = r"""
    CREATE TABLE journal (
        number bigserial, kind text, key text, before jsonb, after jsonb,
        transaction bigint DEFAULT pg_current_xact_id()::text::bigint,
        at float DEFAULT date_part('epoch', clock_timestamp()),
        operation int DEFAULT substring(current_query() FROM '/\* operation (\d+) \*/')::int
    );
    CREATE FUNCTION watched(whole jsonb, names text[]) RETURNS jsonb LANGUAGE sql AS $$
        SELECT jsonb_object_agg(key, value) FROM jsonb_each(whole) WHERE key = ANY(names)
    $$;
    CREATE FUNCTION write_journal() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        was jsonb := watched(to_jsonb(OLD), TG_ARGV);
        now jsonb := watched(to_jsonb(NEW), TG_ARGV);
    BEGIN
        IF was IS DISTINCT FROM now THEN
            INSERT INTO journal (kind, key, before, after) VALUES (
                regexp_replace(TG_TABLE_NAME, '.*_', ''), COALESCE(now, was) ->> TG_ARGV[0],
                COALESCE(was, '{}'), COALESCE(now, '{}')
            );
        END IF;
        RETURN NULL;
    END $$;
"""
INSTALL = _FUNCTION + "".join(
    f"CREATE TRIGGER journal AFTER INSERT OR DELETE OR UPDATE OF {', '.join(columns)} ON {table} "
    f"FOR EACH ROW EXECUTE FUNCTION write_journal({', '.join(map(repr, columns))});"
    for table, columns in WATCHED.items()
)
#: A COPY bears no number, so each row takes its transaction's.
READ = """
    SELECT number, kind, key, before, after, transaction, at,
        max(operation) OVER (PARTITION BY transaction) AS operation
    FROM journal ORDER BY number
"""


@dataclass(frozen=True)
class Change:
    """Changes that were made under the same lock are numbered in the order in which they were committed."""

    number: int
    #: The end of its table's name, such as "shot".
    kind: str
    key: str
    #: Empty for a new row.
    before: Row
    after: Row
    transaction: int
    at: float
    #: None for a worker or the sweeper.
    operation: int | None

    def alters(self, column: str) -> bool:
        return bool(self.before) and self.before.get(column) != self.after.get(column)

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


@dataclass
class Transaction:
    id: int
    operation: int | None
    #: One for each row, from how the transaction found it to how it left it.
    changes: list[Change] = field(default_factory=list)

    def of(self, *kinds: str) -> Iterator[Change]:
        return (change for change in self.changes if change.kind in kinds)


def transactions(journal: Iterable[Change]) -> Iterator[Transaction]:
    """All but the set-up's."""
    rows: defaultdict[tuple[int, int | None], dict[tuple[str, str], Change]] = defaultdict(dict)
    for change in journal:
        own = rows[change.transaction, change.operation]
        first = own.get((change.kind, change.key), change)
        own[change.kind, change.key] = Change(**vars(change) | {"before": first.before})
    for (transaction, operation), changes in rows.items():
        if operation != SET_UP:
            yield Transaction(transaction, operation, list(changes.values()))
