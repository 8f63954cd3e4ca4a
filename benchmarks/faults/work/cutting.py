"""Splits, merges, and timelines from an editor."""

from collections.abc import Sequence

import opentimelineio as otio

from benchmarks.faults.work.clients import Client, Record
from benchmarks.faults.work.reviewing import comment
from benchmarks.faults.work.story import Target
from benchmarks.faults.work.writing import edit, new_length

USUAL_PIECES = 4


def recut(client: Client, target: Target) -> None:
    """Split a piece or merge two, so that the scene keeps about as many."""
    scene = client.random.choice(list(client.recut_scenes.values()))
    if not (client.read(scene) and (pieces := client.pieces[scene.id])):
        return
    if len(pieces) < USUAL_PIECES + client.random.choice([-1, 0, 1]):
        piece = client.random.choice(pieces)
        frame = client.random.randint(1, max(client.seen[piece.id]["duration_frames"] - 1, 1))
        client.post("split", piece, f"{piece.path}split/", {"frame": frame})
        return
    index = client.random.randrange(len(pieces) - 1)
    first, second = pieces[index : index + 2]
    if client.random.random() < 0.5:
        comment(client, second)
    client.post("merge", first, f"{first.path}merge/", {"next": second.id})
    if client.random.random() < 0.3:
        client.deleted.append(second)


def import_timeline(client: Client, target: Target) -> None:
    """Retime one of a scene's shots, and perhaps swap two. Go ahead if the preview shows nothing else."""
    scene = next(each for each in client.targets if each.id == target.home)
    if not (record := client.read(scene)) or not (shots := [dict(shot) for shot in record["shots"]]):
        return
    retimed = client.random.choice(shots)
    frames = retimed["duration_frames"] = new_length(scene, client.history.next_number())
    swapped = [shot["id"] for shot in shots[:2]] if client.random.random() < 0.3 else []
    shots[: len(swapped)] = reversed(shots[: len(swapped)])
    path, files = f"issues/{scene.issue}/timeline/", {"file": ("cut.otio", _timeline(scene, shots))}
    preview = client.send("preview timeline", scene, "POST", path, files=files, data={"dry_run": "true"})
    if not preview.acknowledged:
        return
    report = preview.answer
    lengths = [(shot["id"], shot["to_frames"]) for shot in report["retimed"]]
    moves = {(shot["id"], shot["from_scene"] == shot["to_scene"]) for shot in report["moved_shots"]}
    as_cut = lengths == [(retimed["id"], frames)] and moves <= {(shot, True) for shot in swapped}
    if as_cut and not report["moved_scenes"]:
        if client.random.random() < 0.4:  # The board moves on while the preview is open.
            other = shots[shots.index(retimed) - 1]["id"]
            known = (*client.targets, *client.pieces.get(scene.id, ()))
            edit(client, next(each for each in known if each.id == other), retiming=1)
        asked = {"shot": retimed["id"], "duration_frames": frames, "reordered": bool(moves)}
        client.send("timeline", scene, "POST", path, asked, files=files, data={"preview": report["preview"]})


def _timeline(scene: Target, shots: Sequence[Record]) -> bytes:
    clips = [
        otio.schema.Clip(
            shot["label"],
            source_range=otio.opentime.TimeRange(
                duration=otio.opentime.RationalTime(shot["duration_frames"], 24)
            ),
            metadata={"shotlock": {"shot": shot["id"], "scene": scene.id}},
        )
        for shot in shots
    ]
    timeline = otio.schema.Timeline("Cut", [otio.schema.Track("V1", clips)])
    return str(otio.core.serialize_json_to_string(timeline)).encode()
