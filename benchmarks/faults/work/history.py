"""What the clients asked, and what they were told."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import httpx

from benchmarks.faults.work.story import Target

#: A commit may still be on its way for this long after its request has failed.
LATE_COMMIT_SECONDS = 5
#: Gives a request's number, so that the journal can say which one changed a row.
HEADER = "Operation"


class Outcome(StrEnum):
    ACKNOWLEDGED = "acknowledged"
    #: A 4xx: nothing may have been written.
    REFUSED = "refused"
    #: A 5xx, or no answer: it may or may not have been carried out.
    IN_DOUBT = "in doubt"


@dataclass
class Operation:
    number: int
    kind: str
    #: For a request about a whole issue, any of its scenes or shots.
    target: Target
    asked: dict[str, Any]
    #: By the wall clock, which the database on this machine shares.
    start: float = 0
    end: float = 0
    status: int | None = None
    answer: Any = None
    timed_out: bool = False
    user: str = ""

    @property
    def outcome(self) -> Outcome:
        if self.status is None or self.status >= 500:
            return Outcome.IN_DOUBT
        return Outcome.ACKNOWLEDGED if self.status < 400 else Outcome.REFUSED

    @property
    def acknowledged(self) -> bool:
        return self.outcome == Outcome.ACKNOWLEDGED

    @property
    def settled_by(self) -> float:
        """If it took effect at all, it had by then."""
        return self.end + (LATE_COMMIT_SECONDS if self.outcome == Outcome.IN_DOUBT else 0)

    def __str__(self) -> str:
        return f"operation {self.number} ({self.kind} {self.target.name})"


class History:
    def __init__(self) -> None:
        self.operations: list[Operation] = []
        #: Those in doubt don't count towards a run's length, or an outage would shorten it.
        self.answered: list[Operation] = []
        self._numbers = itertools.count(1)

    def next_number(self) -> int:
        return next(self._numbers)

    def send(self, operation: Operation, http: httpx.Client, method: str, path: str, **request: Any) -> None:
        request["headers"] = {**request.get("headers", {}), HEADER: str(operation.number)}
        operation.start = time.time()
        try:
            response = http.request(method, path, **request)
        except httpx.TransportError as error:
            operation.timed_out = isinstance(error, httpx.TimeoutException)
        else:
            operation.status = response.status_code
            if response.headers.get("Content-Type") == "application/json":
                operation.answer = response.json()
        operation.end = time.time()
        self.operations.append(operation)
        if operation.outcome != Outcome.IN_DOUBT:
            self.answered.append(operation)

    def by_number(self) -> dict[int | None, Operation]:
        return {operation.number: operation for operation in self.operations}

    def unrefused(self, *kinds: str) -> Iterator[Operation]:
        return (op for op in self.operations if op.kind in kinds and op.outcome != Outcome.REFUSED)

    def acknowledged(self, *kinds: str) -> Iterator[Operation]:
        return (op for op in self.operations if op.kind in kinds and op.acknowledged)
