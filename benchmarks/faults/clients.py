"""People at work on the same few boards, through the HTTP API."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import httpx

from benchmarks.faults import pictures, story
from benchmarks.faults.history import History, Operation, Outcome
from benchmarks.faults.story import Target

#: Clients set a shot's length to this plus their operation's number, which no script would.
LONG_SHOT = 1000


def set_up_issue(http: httpx.Client, number: int) -> Iterator[Target]:
    """Import the first draft into a series of its own. Each scene's second shot continues its first."""

    def call(method: str, path: str, **request: Any) -> Any:
        return http.request(method, path, **request).raise_for_status().json()

    series = call("POST", "series/", json={"name": f"Series {number}"})["id"]
    issue = call("POST", "issues/", json={"series": series, "title": "Pilot"})["id"]
    script = {"file": ("draft.fountain", story.screenplay(number, draft=0))}
    call("POST", f"issues/{issue}/script/", files=script)
    for place, scene in zip(story.PLACES, call("GET", f"issues/{issue}/scenes/")["results"], strict=True):
        name, optional = story.scene_name(number, place), place in story.OPTIONAL
        call("PATCH", f"scenes/{scene['id']}/", json={"description": story.description(name, 0)})
        call("PATCH", f"shots/{scene['shots'][1]['id']}/", json={"continues": scene["shots"][0]["id"]})
        yield Target(scene["id"], "scenes", name, issue, scene["still"]["id"], scene["id"], optional)
        for beat, shot in enumerate(scene["shots"]):
            name, slot = story.shot_name(number, place, beat), shot["start_frame"]["id"]
            continues = story.shot_name(number, place, 0) if beat == 1 else ""
            yield Target(shot["id"], "shots", name, issue, slot, scene["id"], optional, continues)


class Client:
    """One person. All that they know is what they have been told, so much of it is out of date."""

    def __init__(
        self, seed: str, servers: Sequence[httpx.Client], history: History, targets: Sequence[Target]
    ) -> None:
        self.random = random.Random(seed)
        self.servers, self.history, self.targets = servers, history, targets
        self.issues = list(dict.fromkeys(target.issue for target in targets))
        self.revisions: dict[str, int] = {}
        self.takes: dict[str, list[str]] = {}
        self.jobs: list[tuple[Target, str]] = []
        self.deleted: list[Target] = []

    def act(self) -> None:
        weights: dict[Callable[[Target], None], int] = {
            self.edit: 26,
            self.render: 20,
            self.read: 12,
            self.move: 10,
            self.cancel: 6,
            self.pick: 5,
            self.restore: 5,
            self.upload: 4,
            self.delete: 3,
            self.read_board: 3,
            self.thumbnail: 3,
            self.import_draft: 2,
            self.batch: 1,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        # Half of the work goes to one scene, so that people really do collide.
        action(self.random.choice(self.targets[:4] if self.random.random() < 0.5 else self.targets))

    def edit(self, target: Target) -> None:
        number = self.history.next_number()
        body: dict[str, Any] = {"description": story.description(target.name, number)}
        if target.kind == "shots" and self.random.random() < 0.5:
            body = {"duration_frames": LONG_SHOT + number % 80_000}
        if self.random.random() < 0.5:
            self.read(target)
            body["revision"] = self.revisions.get(target.id, 1)
        self._send("edit", target, "PATCH", target.path, body, json=body)

    def read(self, target: Target) -> None:
        if (operation := self._send("read", target, "GET", target.path)).acknowledged:
            self._remember(operation.answer)

    def read_board(self, target: Target) -> None:
        operation = self._send("read board", target, "GET", f"issues/{target.issue}/scenes/")
        for scene in operation.answer["results"] if operation.acknowledged else ():
            self._remember(scene)

    def move(self, target: Target) -> None:
        scenes = [other for other in self.targets if other.kind == "scenes" and other.issue == target.issue]
        body: dict[str, Any] = {"after": None}
        if target.kind == "shots" and not target.optional:
            body["scene"] = self.random.choice([scene for scene in scenes if not scene.optional]).id
        elif target.kind == "scenes" and self.random.random() < 0.5:
            body["after"] = self.random.choice([scene for scene in scenes if scene != target]).id
        self._send("move", target, "POST", f"{target.path}move/", body, json=body)

    def delete(self, target: Target) -> None:
        self._send("delete", target, "DELETE", target.path)
        self.deleted.append(target)

    def restore(self, target: Target) -> None:
        target = self.deleted.pop(0) if self.deleted else target
        self._send("restore", target, "POST", f"{target.path}restore/")

    def import_draft(self, target: Target) -> None:
        draft = self.history.next_number()
        cut = [place for place in story.OPTIONAL if self.random.random() < 0.3]
        file = ("draft.fountain", story.screenplay(self.issues.index(target.issue), draft=draft, cut=cut))
        path = f"issues/{target.issue}/script/"
        self._send("import", target, "POST", path, {"draft": draft}, files={"file": file})

    def render(self, target: Target) -> None:
        """The seed marks the request's job. It is repeated when in doubt, and sometimes when not."""
        body = {"seed": self.history.next_number()}
        path = target.path + ("render/" if target.kind == "shots" else "still/")
        headers = {"Idempotency-Key": str(body["seed"])}
        for _ in range(3):
            operation = self._send("render", target, "POST", path, body, json=body, headers=headers)
            if operation.acknowledged:
                self.jobs.append((target, operation.answer["id"]))
            if operation.outcome != Outcome.IN_DOUBT and self.random.random() < 0.9:
                return

    def batch(self, target: Target) -> None:
        body = {"only": self.random.choice(["needed", "all"]), "seed": self.history.next_number()}
        self._send("batch", target, "POST", f"issues/{target.issue}/render/", body, json=body)

    def cancel(self, target: Target) -> None:
        if self.jobs:
            target, job = self.jobs.pop()
            self._send("cancel", target, "POST", f"jobs/{job}/cancel/", {"job": job})

    def upload(self, target: Target) -> None:
        note = f"upload {self.history.next_number()}"
        file = ("drawing.png", pictures.draw(pictures.Caption(target.name, note)))
        path = f"slots/{target.slot}/takes/"
        self._send("upload", target, "POST", path, {"note": note}, files={"file": file})

    def pick(self, target: Target) -> None:
        with suppress(KeyError):
            take = self.random.choice(self.takes[target.id])
            self._send("pick", target, "POST", f"takes/{take}/pick/", {"take": take})

    def thumbnail(self, target: Target) -> None:
        with suppress(KeyError):
            self._send("thumbnail", target, "GET", f"takes/{self.takes[target.id][-1]}/thumbnail/")

    def _send(
        self, kind: str, target: Target, method: str, path: str, asked: Any = None, **request: Any
    ) -> Operation:
        operation = Operation(self.history.next_number(), kind, target, asked or {})
        self.history.send(operation, self.random.choice(self.servers), method, path, **request)
        if operation.outcome == Outcome.IN_DOUBT:
            time.sleep(0.3)  # As a person would.
        return operation

    def _remember(self, record: dict[str, Any]) -> None:
        self.revisions[record["id"]] = record["revision"]
        if take := (record.get("still") or record["start_frame"])["take"]:
            self.takes.setdefault(record["id"], []).append(take["id"])
        for shot in record.get("shots", ()):
            self._remember(shot)
