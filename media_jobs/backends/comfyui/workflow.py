"""An API-format workflow, whose node titles say which inputs Shotlock fills.

A title such as "Sampler $seed $guidance=cfg" is set in ComfyUI's editor and survives every export,
and the workflow still runs there by itself.
"""

import copy
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from media_jobs.backends.comfyui.history import File
from media_jobs.backends.weights import escape_false_weights

Graph = dict[str, dict[str, Any]]

WORKFLOW_BYTES = 8 * 1024 * 1024

#: Each mark, and the inputs that it looks for when the title names none.
MARKS = {
    "prompt": ("text", "prompt", "positive_prompt"),
    "negative_prompt": ("text", "negative_prompt"),
    "seed": ("seed", "noise_seed"),
    "width": ("width",),
    "height": ("height",),
    "steps": ("steps",),
    "guidance": ("cfg", "guidance"),
    "model": ("ckpt_name", "unet_name", "model_name"),
    "start_image": ("image",),
    "strength": ("denoise", "strength"),
    "frames": ("length", "num_frames", "video_frames", "amount"),
    "padded_frames": ("length", "num_frames", "video_frames"),
    "fps": ("fps", "frame_rate"),
    "seconds": ("seconds", "duration"),
    "reference": ("image",),
    "loras": ("lora_name", "ckpt_name", "unet_name"),
}
MARK = re.compile(r"\$([A-Za-z_]+)(?:=([\w.]+))?")

#: How the names of ComfyUI's text encoders start. They read weights, and undo the escaping of brackets.
TEXT_ENCODERS = ("CLIPTextEncode", "TextEncode", "PhotoMakerEncode")
#: One kind of false weight, kept for programs that import it. `escape_false_weights` finds them all.
CLOCK_IN_BRACKETS = re.compile(r"(?<!\\)\(([^()]*\d:\d\d)\)")


class BadWorkflow(ValueError):
    """The message is a clause that names the file and says how to mend it."""


@dataclass(frozen=True)
class Workflow:
    name: str
    graph: Graph
    #: For each mark, the node ids and input names that it fills.
    bindings: Mapping[str, list[tuple[str, str]]]
    #: The node titled `$output`, if any.
    output: str | None
    #: For each node that was copied to make a further candidate, its original and that candidate's place.
    copies: Mapping[str, tuple[str, int]] = field(default_factory=dict)

    def by_branch(self, files: Iterable[File]) -> list[list[File]]:
        """The files that count, for each candidate in turn, up to the first that saved none."""
        branches: dict[int, list[File]] = {}
        copied = {original for original, _ in self.copies.values()}
        for file in files:
            original, place = self.copies.get(file.node, (file.node, 0))
            if self.output in {None, original} and (original in copied or not copied):
                branches.setdefault(place, []).append(file)
        return [branches[place] for place in takewhile(branches.__contains__, range(len(branches)))]

    def default(self, mark: str) -> Any:
        """The value that the file itself holds for a mark."""
        return next((self.graph[node]["inputs"][name] for node, name in self.bindings.get(mark, [])), None)

    def sets(self, name: str) -> bool:
        """Whether any node has a value of its own, rather than a wire, for an input of this name."""
        return any(not isinstance(node["inputs"].get(name, []), list) for node in self.graph.values())

    def fill(self, values: Mapping[str, Any], *, filename_prefix: str) -> Graph:
        """A graph to submit. Where a value is None, the file's own stays."""
        graph, encoded = copy.deepcopy(self.graph), self._encoded_nodes()
        for node in graph.values():
            # Under a prefix that it has seen, ComfyUI saves nothing and names the earlier file.
            if "filename_prefix" in node["inputs"]:
                node["inputs"]["filename_prefix"] = filename_prefix
        for mark, places in self.bindings.items():
            if (value := values.get(mark)) is None:
                continue
            if mark == "reference":
                for (node_id, name), picture in zip(places, value, strict=True):
                    graph[node_id]["inputs"][name] = picture
                continue
            for node_id, name in places:
                weighed = mark in {"prompt", "negative_prompt"} and node_id in encoded
                graph[node_id]["inputs"][name] = escape_false_weights(value) if weighed else value
                if mark == "seed" and node_id in self.copies:
                    graph[node_id]["inputs"][name] = (value + self.copies[node_id][1]) % 2**32
        return graph

    def _encoded_nodes(self) -> set[str]:
        """The text encoders, and all that is wired into them: a prompt may come from a String node."""
        found: set[str] = set()
        waiting = [key for key, node in self.graph.items() if node["class_type"].startswith(TEXT_ENCODERS)]
        while waiting:
            if (node_id := waiting.pop()) in self.graph and node_id not in found:
                found.add(node_id)
                inputs = self.graph[node_id]["inputs"].values()
                waiting += [str(wire[0]) for wire in inputs if isinstance(wire, list) and wire]
        return found


def read_workflow(path: Path, *, needs_start_image: bool) -> Workflow:
    try:
        with path.open("rb") as file:
            data = file.read(WORKFLOW_BYTES + 1)
    except OSError as error:
        raise BadWorkflow(f"the workflow {path.name} can't be read ({error.strerror})") from None
    return _parse(data, path.name, needs_start_image)


@lru_cache(maxsize=16)
def parse_workflow(text: str | bytes, *, name: str, needs_start_image: bool) -> Workflow:
    """A preset's workflow. A batch asks about the same one for each of its orders."""
    return _parse(text, name, needs_start_image)


def _parse(data: str | bytes, name: str, needs_start_image: bool) -> Workflow:
    try:
        graph = _graph_in(_read_json(data))
        bindings, output = _read_marks(graph)
        for mark, node in (("prompt", "text"), ("start_image", "Load Image"))[: 1 + needs_start_image]:
            if mark not in bindings:
                raise BadWorkflow(f"marks no ${mark}: add that to its {node} node's title, and export again")
        if "start_image" in bindings and not needs_start_image:
            raise BadWorkflow("marks a $start_image, but is set for renders that start from text alone")
    except BadWorkflow as error:
        raise BadWorkflow(f"the workflow {name} {error}") from None
    return Workflow(name, graph, bindings, output)


def _read_json(data: str | bytes) -> Any:
    if len(data) > WORKFLOW_BYTES:
        raise BadWorkflow(f"is over {WORKFLOW_BYTES // 1024**2} MB")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise BadWorkflow(f"is not JSON (line {error.lineno}: {error.msg})") from None
    except (ValueError, RecursionError):
        raise BadWorkflow("is not JSON text in UTF-8 or UTF-16") from None


def _graph_in(document: Any) -> Graph:
    export = "open it in ComfyUI and choose Export (API) from the Workflow or File menu"
    match document:
        case {"nodes": list()}:
            raise BadWorkflow(f"is in the editor's format: {export}")
        case dict() if document:
            for node_id, node in document.items():
                match node:
                    case {"class_type": str(), "inputs": dict()}:
                        continue
                raise BadWorkflow(f"has no class_type and inputs under {node_id[:40]!r}: {export}")
            return document
    raise BadWorkflow(f"holds no nodes: {export}")


def _read_marks(graph: Graph) -> tuple[dict[str, list[tuple[str, str]]], str | None]:
    bindings: dict[str, list[tuple[str, str]]] = {}
    output = None
    for node_id, node in graph.items():
        # A list is a wire from another node.
        settable = [name for name, value in node["inputs"].items() if not isinstance(value, list)]
        for mark, named in MARK.findall(title_of(node)):
            if mark == "output":
                output = node_id
                continue
            if mark not in MARKS:
                known = ", ".join(f"${name}" for name in [*MARKS, "output"])
                raise BadWorkflow(f"has the unknown mark ${mark} on node {node_id}: choose from {known}")
            wanted = [named] if named else [*MARKS[mark], "value"]
            if not (found := [name for name in wanted if name in settable]):
                raise BadWorkflow(
                    f"has no input for ${mark} on node {node_id}: write ${mark}=NAME, with one of that "
                    f"node's unwired inputs ({', '.join(settable) or 'it has none'})"
                )
            bindings.setdefault(mark, []).append((node_id, found[0]))
    # An export lists nodes as they were added, so it is the titles that say which picture is the first.
    bindings.get("reference", []).sort(
        key=lambda place: _numbers_in(f"{title_of(graph[place[0]])} {place[0]}")
    )
    return bindings, output


def title_of(node: Mapping[str, Any]) -> str:
    meta = node.get("_meta")
    return str(meta.get("title", "")) if isinstance(meta, dict) else ""


def _numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d{1,9}", text)]
