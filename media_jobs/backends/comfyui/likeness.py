"""Reshapes a workflow for an order's references and LoRAs, whose numbers differ from shot to shot."""

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from media_jobs.backends.base import Capacity
from media_jobs.backends.comfyui.workflow import TEXT_ENCODERS, BadWorkflow, Graph, Workflow, title_of
from media_jobs.backends.orders import Lora

Wire = list[Any]

#: The inputs that a node hands on, changed, as its outputs. Left with no picture, it hands them on unchanged.
HANDED_ON = (("positive", "negative"), ("conditioning",), ("model",), ("image1",), ("image2",))


def capacity_of(workflow: Workflow) -> Capacity:
    loaders = workflow.bindings.get("reference", [])
    numbered = loaders and re.search(r"Picture (\d{1,2})\b", title_of(workflow.graph[loaders[0][0]]))
    first_number = int(numbered[1]) if numbered else 1
    return Capacity(references=len(loaders), first_number=first_number, loras="loras" in workflow.bindings)


def with_references(workflow: Workflow, count: int) -> Workflow:
    """The workflow less its loaders after the first `count`, and all that served only them."""
    spare = [node_id for node_id, _ in workflow.bindings.get("reference", [])[count:]]
    if not spare:
        return workflow
    graph = copy.deepcopy(workflow.graph)
    needed = {workflow.output, *(node_id for node_id, _ in workflow.bindings.get("seed", []))}
    while spare:
        gone = spare.pop()
        graph.pop(gone, None)
        for node_id in _readers(graph, gone):
            inputs = graph[node_id]["inputs"]
            for name in [name for name, value in inputs.items() if _source(value) == gone]:
                del inputs[name]
            if node_id in needed or "latent_image" in workflow.graph[node_id]["inputs"]:
                raise BadWorkflow(
                    f"the workflow {workflow.name} can't do without a $reference at node {node_id}. "
                    "Give its sampler an empty latent as the canvas"
                )
            if graph[node_id]["class_type"].startswith(TEXT_ENCODERS):
                continue  # Its pictures are optional.
            kept = next((names for names in HANDED_ON if all(_source(inputs.get(n)) for n in names)), ())
            _rewire(graph, node_id, {output: inputs[name] for output, name in enumerate(kept)})
            spare.append(node_id)
    return _with_graph(workflow, graph)


def with_loras(workflow: Workflow, loras: Sequence[Lora]) -> Workflow:
    """A chain of loaders after each model that is marked `$loras`, or in place of a LoRA loader that is."""
    marked = [(key, name) for key, name in workflow.bindings.get("loras", []) if loras or name == "lora_name"]
    if not marked:
        return workflow
    graph = copy.deepcopy(workflow.graph)
    for node_id, name in dict(marked).items():
        node = graph[node_id]
        if name == "lora_name":
            del graph[node_id]
            wires = {
                key: node["inputs"][key] for key in ("model", "clip") if _source(node["inputs"].get(key))
            }
        else:
            wires = {"model": [node_id, 0]} | ({"clip": [node_id, 1]} if name == "ckpt_name" else {})
        chain: Graph = {}
        for number, lora in enumerate(loras, start=1):
            strengths = {f"strength_{key}": lora.strength for key in wires}
            chain[link := f"{node_id}+lora{number}"] = {
                "class_type": "LoraLoader" if "clip" in wires else "LoraLoaderModelOnly",
                "inputs": {**wires, "lora_name": lora.name, **strengths},
            }
            wires = {key: [link, output] for output, key in enumerate(wires)}
        _rewire(graph, node_id, dict(enumerate(wires.values())))
        graph |= chain
    return _with_graph(workflow, graph)


def _source(value: Any) -> str | None:
    """The node that a wire comes from. None for a plain value."""
    return str(value[0]) if isinstance(value, list) and len(value) == 2 and type(value[1]) is int else None


def _readers(graph: Graph, source: str) -> list[str]:
    return [node_id for node_id, node in graph.items() if source in map(_source, node["inputs"].values())]


def _rewire(graph: Graph, source: str, outputs: Mapping[int, Wire]) -> None:
    for node in graph.values():
        for name, value in node["inputs"].items():
            if _source(value) == source and value[1] in outputs:
                node["inputs"][name] = list(outputs[value[1]])


def _with_graph(workflow: Workflow, graph: Graph) -> Workflow:
    bindings = {
        mark: [(node_id, name) for node_id, name in places if node_id in graph]
        for mark, places in workflow.bindings.items()
    }
    return replace(workflow, graph=graph, bindings={mark: at for mark, at in bindings.items() if at})
