"""Asking for renders and readings, paying for them, and choosing among takes."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from benchmarks.faults import pictures
from benchmarks.faults.work.clients import Client
from benchmarks.faults.work.history import Outcome
from benchmarks.faults.work.reviewing import review
from benchmarks.faults.work.setting_up import budget_at
from benchmarks.faults.work.story import Target
from benchmarks.faults.work.writing import edit

#: With each one's share of the requests.
BACKENDS = {"witness": 2, "comfyui": 1, "openai": 1}


def render(client: Client, target: Target) -> None:
    path = target.path + ("render/" if target.kind == "shots" else "still/")
    _ask(client, "render", target, path, _options(client))
    if client.random.random() < 0.1:
        upload(client, target)  # While that render is under way.


def speak(client: Client, target: Target) -> None:
    """The line of the target's scene, whichever shot or piece has it."""
    scene = next(each for each in client.targets if each.id == target.home)
    if scene.id not in client.seen:
        client.read(scene)
    for shot in client.pieces.get(scene.id) or [each for each in client.targets if each.home == scene.id]:
        if (record := client.seen.get(shot.id, {})).get("dialogue"):
            reading = replace(shot, slot=record["speech"]["id"])
            _ask(
                client,
                "speak",
                reading,
                f"slots/{reading.slot}/render/",
                {"seed": client.history.next_number()},
            )


def batch(client: Client, target: Target) -> None:
    """They approve or draw a picture first, and render the rest."""
    if client.random.random() < 0.5:
        review(client, target)
    else:
        upload(client, target)
        edit(client, target, retiming=0)  # The drawing is now stale.
    body = _options(client) | {"only": client.random.choice(["needed", "all"])}
    if body["backend"] == "openai" or client.random.random() < 0.5:  # No budget has room for a whole issue.
        body["within"] = [target.home]
    client.post("batch", target, f"issues/{target.issue}/render/", body)


def cancel(client: Client, target: Target) -> None:
    if client.jobs:
        target, job = client.jobs.pop()
        client.send("cancel", target, "POST", f"jobs/{job}/cancel/", {"job": job})


def set_budget(client: Client, target: Target) -> None:
    """Two of these can pass each other, and the later then lowers it."""
    body = {"monthly_budget": str(budget_at(client.history.next_number()))}
    client.send("set budget", target, "PATCH", f"series/{target.series}/", body, json=body)


def upload(client: Client, target: Target) -> None:
    note = f"upload {client.history.next_number()}"
    file = ("drawing.png", pictures.draw(pictures.Caption(target.name, note)))
    client.send("upload", target, "POST", f"slots/{target.slot}/takes/", {"note": note}, files={"file": file})


def pick(client: Client, target: Target) -> None:
    with suppress(KeyError):
        take = client.random.choice(client.takes[target.id])
        client.send("pick", target, "POST", f"takes/{take}/pick/", {"take": take})


def thumbnail(client: Client, target: Target) -> None:
    with suppress(KeyError):
        client.send("thumbnail", target, "GET", f"takes/{client.takes[target.id][-1]}/thumbnail/")


def _ask(client: Client, kind: str, target: Target, path: str, body: dict[str, Any]) -> None:
    """It is repeated when in doubt, and sometimes when not."""
    headers = {"Idempotency-Key": str(body["seed"])}
    for _ in range(3):
        operation = client.post(kind, target, path, body, headers=headers)
        if operation.acknowledged:
            client.jobs.append((target, operation.answer["id"]))
        if operation.outcome != Outcome.IN_DOUBT and client.random.random() < 0.9:
            return


def _options(client: Client) -> dict[str, Any]:
    """The seed marks the request's jobs."""
    (backend,) = client.random.choices(list(BACKENDS), list(BACKENDS.values()))
    return {"seed": client.history.next_number(), "backend": backend}
