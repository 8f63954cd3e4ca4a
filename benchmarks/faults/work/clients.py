"""People at work on the same few boards, through the HTTP API."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import httpx

from benchmarks.faults.work.history import History, Operation, Outcome
from benchmarks.faults.work.story import Target

Record = dict[str, Any]
Action = Callable[["Client", Target], object]


@dataclass(frozen=True)
class User:
    name: str
    token: str


class Client:
    """One person. All that they know is what they have been told, so much of it is out of date."""

    def __init__(
        self,
        seed: str,
        user: User,
        servers: Sequence[httpx.Client],
        history: History,
        targets: Sequence[Target],
    ) -> None:
        self.random, self.user = random.Random(seed), user
        self.servers, self.history, self.targets = servers, history, targets
        self.issues = list(dict.fromkeys(target.issue for target in targets))
        self.recut_scenes = {target.id: target for target in targets if target.recut}
        #: Each record, and each recut scene's pieces, as they last saw it.
        self.seen: dict[str, Record] = {}
        self.pieces: dict[str, list[Target]] = {}
        self.takes: dict[str, list[str]] = {}
        self.jobs: list[tuple[Target, str]] = []
        self.deleted: list[Target] = []

    def act(self, weights: Mapping[Action, int]) -> None:
        (action,) = self.random.choices(list(weights), list(weights.values()))
        pieces = [piece for pieces in self.pieces.values() for piece in pieces]
        # Half of the work goes to one scene, so that people really do collide.
        (among,) = self.random.choices([self.targets[:4], pieces or self.targets, self.targets], [2, 1, 1])
        action(self, self.random.choice(among))

    def read(self, target: Target) -> Record | None:
        operation = self.send("read", target, "GET", target.path)
        if not operation.acknowledged:
            return None
        self.remember(operation.answer)
        return self.seen[target.id]

    def send(
        self, kind: str, target: Target, method: str, path: str, asked: Any = None, **request: Any
    ) -> Operation:
        operation = Operation(self.history.next_number(), kind, target, asked or {}, user=self.user.name)
        request["headers"] = {**request.get("headers", {}), "Authorization": f"Token {self.user.token}"}
        self.history.send(operation, self.random.choice(self.servers), method, path, **request)
        if operation.outcome == Outcome.IN_DOUBT:
            time.sleep(0.3)  # As a person would.
        return operation

    def post(self, kind: str, target: Target, path: str, body: Record, **request: Any) -> Operation:
        return self.send(kind, target, "POST", path, body, json=body, **request)

    def remember(self, answer: Record) -> None:
        for record in with_shots(answer):
            self.seen[record["id"]] = record
            if take := take_of(record):
                self.takes.setdefault(record["id"], []).append(take)
        if scene := self.recut_scenes.get(answer["id"]):
            self.pieces[scene.id] = [
                replace(scene, id=shot["id"], kind="shots", slot=picture_of(shot)["id"])
                for shot in answer["shots"]
            ]


def with_shots(record: Record) -> Iterator[Record]:
    yield record
    yield from record.get("shots", ())


def picture_of(record: Record) -> Record:
    """The slot of a scene's still, or of a shot's frame."""
    slot: Record = record.get("still") or record["start_frame"]
    return slot


def take_of(record: Record) -> str | None:
    take = picture_of(record)["take"]
    return take["id"] if take else None
