"""Compares a workflow with the nodes and model files that a server has, without running it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.comfyui.workflow import Workflow

MODEL_SUFFIXES = (".safetensors", ".sft", ".ckpt", ".gguf", ".pt", ".pth", ".bin", ".onnx")
MAIN_LOADERS = ("ckpt_name", "unet_name")


@dataclass(frozen=True)
class Fit:
    """How a workflow stands with one server."""

    #: What the server would have to load for it.
    model: str
    missing: list[str]


def missing_on_server(client: Client, workflow: Workflow, model: str) -> list[str]:
    """A phrase for each node type, model file or other choice that the server doesn't know."""
    missing = []
    for kind, _, value, choices in _unknown(client, workflow, model):
        if choices is None:
            missing.append(f"the node {kind}")
        elif value == "":
            missing.append(f"a model for {kind}")
        else:
            offered = client.endpoint.quote(", ".join(map(str, choices))) or "none"
            missing.append(f"{value} for {kind} (it has {offered})")
    return list(dict.fromkeys(missing))


def fit_on_server(client: Client, workflow: Workflow, model: str) -> Fit:
    """Only nodes and named files count. Some nodes take values that they don't list, such as a picture's."""
    missing, chosen = [], {name for _, name in workflow.bindings.get("model", [])}
    for kind, name, value, choices in _unknown(client, workflow, model):
        if choices is None:
            missing.append(f"the node {kind}")
        elif name.endswith("_name") or name in chosen or str(value).endswith(MODEL_SUFFIXES):
            missing.append(str(value) or f"a model for {kind}")
    if not model and workflow.default("model") == "":
        model = next(iter(client.models_in("checkpoints")), "")
    named = model_in(workflow, workflow.fill({"model": model or None}, filename_prefix=""))
    return Fit(client.endpoint.quote(named), [client.endpoint.quote(what) for what in dict.fromkeys(missing)])


def model_in(workflow: Workflow, graph: Any) -> str:
    """What a filled-in graph spends its load on: its `$model`, else its first checkpoint, else its name."""
    loaders = [(node_id, name) for node_id in workflow.graph for name in MAIN_LOADERS]
    for node_id, name in [*workflow.bindings.get("model", []), *loaders]:
        with suppress(LookupError, TypeError):
            if isinstance(value := graph[node_id]["inputs"][name], str) and value:
                return value
    return workflow.name


def _unknown(
    client: Client, workflow: Workflow, model: str
) -> Iterator[tuple[str, str, Any, list[Any] | None]]:
    """The node type, input, value and choices of each value not among them. An unknown node has none."""
    graph = workflow.fill({"model": model or None}, filename_prefix="")
    uploaded = [*workflow.bindings.get("start_image", []), *workflow.bindings.get("reference", [])]
    kinds = {node["class_type"] for node in graph.values()}
    definitions = {kind: client.get(f"object_info/{quote(kind, safe='')}") for kind in kinds}
    for node_id, node in graph.items():
        kind = node["class_type"]
        if not isinstance(definitions[kind], dict) or kind not in definitions[kind]:
            yield kind, "", None, None
            continue
        for name, value in node["inputs"].items():
            choices = _choices(definitions[kind][kind], name)
            if choices is None or isinstance(value, list) or (node_id, name) in uploaded:
                continue
            if not choices if value == "" else value not in choices:
                yield kind, name, value, choices


def _choices(definition: Any, name: str) -> list[Any] | None:
    """The values that an input is limited to. Older and newer nodes declare them differently."""
    inputs = definition.get("input", {})
    match {**inputs.get("required", {}), **inputs.get("optional", {})}.get(name):
        case [list(choices), *_] | ["COMBO", {"options": list(choices)}]:
            return choices
    return None
