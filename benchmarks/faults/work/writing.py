"""Reading, editing, moving and deleting, and the writer's drafts."""

from typing import Any

from benchmarks.faults.work import story
from benchmarks.faults.work.clients import Client
from benchmarks.faults.work.story import Target

#: Clients set a shot's length to this plus their operation's number, which no script would.
LONG_SHOT = 1000


def new_length(target: Target, number: int) -> int:
    """Pieces are short, or few merges would fit in the longest shot."""
    return 24 + number % 500 if target.recut else LONG_SHOT + number % 80_000


def edit(client: Client, target: Target, *, retiming: float = 0.5) -> None:
    """For a shot, `retiming` is the chance that it changes the length, and not the description."""
    number = client.history.next_number()
    body: dict[str, Any] = {"description": story.description(target.name, number)}
    if target.kind == "shots" and client.random.random() < retiming:
        body = {"duration_frames": new_length(target, number)}
    if client.random.random() < 0.5:
        client.read(target)
        body["revision"] = client.seen.get(target.id, {}).get("revision", 1)
    client.send("edit", target, "PATCH", target.path, body, json=body)


def read_board(client: Client, target: Target) -> None:
    operation = client.send("read board", target, "GET", f"issues/{target.issue}/scenes/")
    for scene in operation.answer["results"] if operation.acknowledged else ():
        client.remember(scene)


def move(client: Client, target: Target) -> None:
    scenes = [other for other in client.targets if other.kind == "scenes" and other.issue == target.issue]
    body: dict[str, Any] = {"after": None}
    if target.kind == "shots" and not (target.optional or target.recut):
        body["scene"] = client.random.choice([s for s in scenes if not (s.optional or s.recut)]).id
    elif target.kind == "scenes" and client.random.random() < 0.5:
        body["after"] = client.random.choice([scene for scene in scenes if scene != target]).id
    client.post("move", target, f"{target.path}move/", body)


def delete(client: Client, target: Target) -> None:
    if target.kind == "shots" and target.recut and len(client.pieces[target.home]) < 3:
        return  # A scene with no pieces could never be split again.
    client.send("delete", target, "DELETE", target.path)
    client.deleted.append(target)


def restore(client: Client, target: Target) -> None:
    """For a piece that was merged, this undoes the merge."""
    target = client.deleted.pop(0) if client.deleted else target
    client.send("restore", target, "POST", f"{target.path}restore/")


def import_draft(client: Client, target: Target) -> None:
    draft = client.history.next_number()
    cut = [place for place in story.OPTIONAL if client.random.random() < 0.3]
    file = ("draft.fountain", story.screenplay(client.issues.index(target.issue), draft=draft, cut=cut))
    path = f"issues/{target.issue}/script/"
    client.send("import", target, "POST", path, {"draft": draft}, files={"file": file})
