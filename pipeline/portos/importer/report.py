"""What a run did, and all that it skipped or repaired."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any

from django.db import connection

from media_jobs.common.errors import ShotlockError
from media_jobs.filestore.files import StorageFailed
from storyboards.backfill.entries import Tell

log = logging.getLogger(__name__)

COUNTED = (
    *("series", "seasons", "characters", "places", "issues", "scenes", "shots"),
    *("pages", "panels", "covers", "jobs", "takes"),
)


class Outcome(StrEnum):
    #: It arrived, but not quite as it was.
    REPAIRED = "repaired"
    #: It has no place here, or is not there to be read.
    SKIPPED = "skipped"
    #: A job that was in flight, and won't be rendered.
    CANCELED = "canceled"
    #: It differs from what an earlier run imported, and was left alone.
    CHANGED = "changed"
    #: It should have arrived and didn't. Another run tries it again.
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Note:
    outcome: Outcome
    record: str
    message: str


@dataclass
class Report:
    dry_run: bool = False
    #: What this run added, by the names in COUNTED, and how many of its jobs were `queued`.
    added: Counter[str] = field(default_factory=Counter)
    #: Issues that an earlier run imported.
    unchanged: int = 0
    notes: list[Note] = field(default_factory=list)

    def note(self, outcome: Outcome, record: str, message: str) -> None:
        self.notes.append(Note(outcome, record, message))

    def repairs(self, record: str) -> Tell:
        return partial(self.note, Outcome.REPAIRED, record)

    @property
    def failures(self) -> int:
        return sum(note.outcome == Outcome.FAILED for note in self.notes)

    @contextmanager
    def attempting(self, record: str) -> Iterator[None]:
        """Report a failure and go on, unless it is one that would fail all the rest too."""
        added, noted = self.added.copy(), len(self.notes)
        try:
            yield
        except StorageFailed:
            raise
        except Exception as error:
            if connection.connection is None or not connection.is_usable():
                raise
            log.info("Could not import %s", record, exc_info=True)
            self.added = added
            del self.notes[noted:]
            cause = str(error).partition("\n")[0]
            known = isinstance(error, ShotlockError)
            self.note(Outcome.FAILED, record, cause if known else f"{type(error).__name__}: {cause}")

    def as_json(self) -> dict[str, Any]:
        return {
            "dry_run": self.dry_run,
            **{name: self.added[name] for name in (*COUNTED, "queued")},
            "unchanged": self.unchanged,
            "notes": [asdict(note) for note in self.notes],
        }
