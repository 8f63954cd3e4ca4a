"""Reads where each picture clip lies in an OpenTimelineIO file.

The file is walked as plain JSON, not handed to the library. So an upload reaches no native parser, plug-in
or media reference, and a file from a newer OpenTimelineIO reads like any other.
"""

import json
import math
from dataclasses import replace
from fractions import Fraction
from typing import Any
from uuid import UUID

from media_jobs.common.errors import Invalid
from media_jobs.common.text import printable
from storyboards.importers.timeline.clips import (
    Clip,
    Timeline,
    check_count,
    check_depth,
    file_name,
    ids_in,
    may_be_dissolve,
    scene_in,
    scene_key,
    shifted,
    trimmed,
)

_MAX_SECONDS = 10**7

Node = dict[str, Any]


def read_otio(data: bytes) -> Timeline:
    root = _parse(data)
    if _schema(root) == "SerializableCollection":
        timelines = [child for child in _children(root) if _schema(child) == "Timeline"]
        if len(timelines) != 1:
            raise Invalid(f"The file holds {len(timelines)} timelines. Export just the one that you want.")
        root = timelines[0]
    if _schema(root) not in ("Timeline", "Stack", "Track"):
        raise Invalid("The file is JSON, but not an OpenTimelineIO timeline.")
    reader = _Reader()
    clips, _ = reader.item(_node(root.get("tracks")) if _schema(root) == "Timeline" else root, depth=0)
    scenes = ids_in(_ours(root).get("scenes"))
    return Timeline(clips, reader.transitions, scenes, _exported_shots(root), _exported_edges(root))


def _parse(data: bytes) -> Node:
    try:
        root = json.loads(data, strict=False)  # It knows UTF-8, -16 and -32, with or without a mark.
    except json.JSONDecodeError as error:
        raise Invalid(f"The .otio file is damaged or cut short, at line {error.lineno}.") from error
    except UnicodeDecodeError:
        # Saved in some code page. Only the names of clips can suffer.
        return _parse(data.decode("latin-1").replace("\0", "").encode())
    except (ValueError, RecursionError) as error:
        raise Invalid("The .otio file is damaged.") from error
    return root if isinstance(root, dict) else {}


class _Reader:
    def __init__(self) -> None:
        self.transitions = 0
        self._clips = 0

    def item(self, node: Node, depth: int) -> tuple[list[Clip], Fraction]:
        """The clips in an item, timed from its start, and its length."""
        check_depth(depth)
        kind = _schema(node)
        if kind == "Transition":  # It overlaps its neighbours, and takes no time of its own.
            return [], Fraction(0)
        if kind in ("Track", "Sequence", "Stack"):
            clips, length = self._composition(node, depth, in_turn=kind != "Stack")
        elif kind == "Clip":
            clips, length = self._clip(node)
        else:
            clips, length = [], _range(node["source_range"])[1] if node.get("source_range") else Fraction(0)
        if node.get("enabled") is False:
            clips = [replace(clip, enabled=False) for clip in clips]
        return clips, length

    def _clip(self, node: Node) -> tuple[list[Clip], Fraction]:
        self._clips += 1
        check_count(self._clips)
        name = printable(str(node.get("name") or ""))
        media = _media(node)
        span = node.get("source_range") or media.get("available_range")
        if not span:
            raise Invalid(f"The clip {name!r} has no length.")
        _, length = _range(span)
        traces = _traces(node, media)
        ids = ids_in(_ours(node).get("shot") or traces)
        return [Clip(name, ids, Fraction(0), length, scene=_scene(node, traces))], length

    def _composition(self, node: Node, depth: int, *, in_turn: bool) -> tuple[list[Clip], Fraction]:
        if node.get("kind") == "Audio":
            return [], Fraction(0)
        children, parts = _children(node), []
        length = Fraction(0)
        for child in children:
            inner, inner_length = self.item(child, depth + 1)
            parts.append(list(shifted(inner, length)) if in_turn else inner)
            length = length + inner_length if in_turn else max(length, inner_length)
        for index, child in enumerate(children):
            if _schema(child) == "Transition" and not (in_turn and _join(children, parts, index)):
                self.transitions += 1
        clips = [clip for part in parts for clip in part]
        if not node.get("source_range"):
            return clips, length
        start, length = _range(node["source_range"])
        if start < 0:  # How a track that was read from an EDL says where it begins. Nothing is trimmed.
            return list(shifted(clips, -start)), length - start
        return trimmed(clips, start, length), length


def _join(children: list[Node], parts: list[list[Clip]], index: int) -> bool:
    """Note a transition on the clips beside it, which are in `parts`. False if a board has no such kind."""
    node = children[index]
    if node.get("transition_type") == "SMPTE_Wipe" or not may_be_dissolve(str(node.get("name"))):
        return False
    before, after = (_seconds(_node(node.get(side))) for side in ("in_offset", "out_offset"))
    if min(before, after) < 0:
        raise Invalid("The timeline holds a transition with a negative length.")
    sides = [side for side in (index - 1, index + 1) if 0 <= side < len(parts)]
    for side in sides:
        if _is_black(children[side]):
            parts[side].clear()
    left, right = (parts[side] if side in sides else [] for side in (index - 1, index + 1))
    alignment = _node(_node(node.get("metadata")).get("fcp_xml")).get("alignment")
    left, right = ([] if alignment == "start-black" else left), ([] if alignment == "end-black" else right)
    whole = before + after
    if left and right:
        # An EDL has its edit where the dissolve starts, and an editor may put it anywhere.
        frame = _seconds({**node["in_offset"], "value": 1})
        shift = round(whole / frame) // 2 * frame - before
        left[-1] = replace(left[-1], end=left[-1].end + shift, dissolve=whole)
        right[0] = replace(right[0], start=right[0].start + shift)
    elif left:
        left[-1] = replace(left[-1], end=left[-1].end + after, fade_out=whole)
    elif right:
        right[0] = replace(right[0], start=right[0].start - before, fade_in=whole)
    return True


def _is_black(node: Node) -> bool:
    return str(_media(node).get("generator_kind")).lower() in ("black", "slug")


def _media(clip: Node) -> Node:
    key = str(clip.get("active_media_reference_key", "DEFAULT_MEDIA"))
    return _node(clip.get("media_reference") or _node(clip.get("media_references")).get(key))


def _ours(node: Node) -> Node:
    """Our metadata, if the editor kept it."""
    return _node(_node(node.get("metadata")).get("shotlock"))


def _exported_shots(root: Node) -> dict[UUID, float]:
    match _ours(root):
        case {"shots": shots, "frames": list(frames)} if all(isinstance(n, int | float) for n in frames):
            return dict(zip(ids_in(shots), frames, strict=False))
    return {}


def _exported_edges(root: Node) -> dict[UUID, tuple[int, int, int]]:
    edges = {}
    for key, frames in _node(_ours(root).get("edges")).items():
        match ids_in(key), frames:
            case (shot_id,), [int(fade_in), int(fade_out), int(dissolve)]:
                edges[shot_id] = (fade_in, fade_out, dissolve)
    return edges


def _traces(clip: Node, media: Node) -> str:
    """Where else an id may be, the likeliest first: the file's name, the clip's name, or a comment."""
    return str(
        (
            file_name(str(media.get("target_url", ""))),
            media.get("name"),
            clip.get("name"),
            _node(clip.get("metadata")),
        )
    )


def _scene(clip: Node, traces: str) -> str:
    if named := ids_in(_ours(clip).get("scene")):
        return scene_key(named[0])
    return scene_in(traces)


def _range(value: Any) -> tuple[Fraction, Fraction]:
    start, length = (_seconds(_node(_node(value).get(part))) for part in ("start_time", "duration"))
    if length < 0:
        raise Invalid("The timeline holds an item with a negative length.")
    return start, length


def _seconds(time: Node) -> Fraction:
    value, rate = time.get("value"), time.get("rate")
    if not (isinstance(value, int | float) and isinstance(rate, int | float)):
        raise Invalid("The timeline holds a time with no number for its value or its rate.")
    if not (0.01 <= rate <= 10**9 and abs(value) <= _MAX_SECONDS * rate):
        raise Invalid(f"The timeline holds an impossible time: {value} frames at {rate} a second.")
    # 23.976 and 23.98 both stand for 24000/1001.
    ntsc = Fraction(math.ceil(rate) * 1000, 1001)
    exact = ntsc if rate % 1 and abs(ntsc - rate) < 0.005 else Fraction(round(rate * 1000), 1000)
    return Fraction(round(value * 1000), 1000) / exact


def _schema(node: Node) -> str:
    return str(node.get("OTIO_SCHEMA", "")).partition(".")[0]


def _node(value: Any) -> Node:
    return value if isinstance(value, dict) else {}


def _children(node: Node) -> list[Node]:
    children = node.get("children")
    return [_node(child) for child in children] if isinstance(children, list) else []
