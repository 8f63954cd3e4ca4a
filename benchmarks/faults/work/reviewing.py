"""Comments, verdicts and versions."""

from benchmarks.faults.work.clients import Client, take_of
from benchmarks.faults.work.history import Outcome
from benchmarks.faults.work.story import Target


def comment(client: Client, target: Target) -> None:
    """On the take that they last saw. It is repeated when in doubt."""
    text = f"Note {client.history.next_number()}."
    body = {"text": text, "take": take_of(client.seen[target.id]) if target.id in client.seen else None}
    for _ in range(3):
        operation = client.post(
            "comment", target, f"{target.path}comments/", body, headers={"Idempotency-Key": text}
        )
        if operation.outcome != Outcome.IN_DOUBT:
            return


def read_comments(client: Client, target: Target) -> None:
    client.send("read comments", target, "GET", f"{target.path}comments/")


def review(client: Client, target: Target) -> None:
    """Some look again first. The others go by what they saw a while ago."""
    if target.id not in client.seen or client.random.random() < 0.7:
        client.read(target)
    if (record := client.seen.get(target.id)) and (take := take_of(record)):
        verdict = "approve" if client.random.random() < 0.85 else "retake"
        body = {"revision": record["revision"]}
        client.send(verdict, target, "POST", f"takes/{take}/{verdict}/", {"saw": record}, json=body)


def save_version(client: Client, target: Target) -> None:
    body = {"name": f"Round {client.history.next_number()}"}
    client.post("version", target, f"issues/{target.issue}/versions/", body)
