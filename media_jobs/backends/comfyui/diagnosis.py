"""Compares a workflow with the nodes and model files that a server has, without running it."""

from typing import Any
from urllib.parse import quote

from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.comfyui.workflow import Workflow


def missing_on_server(client: Client, workflow: Workflow, model: str) -> list[str]:
    """A phrase for each node type, model file or other choice that the server doesn't know."""
    graph = workflow.fill({"model": model or None}, filename_prefix="")
    uploaded = workflow.bindings.get("start_image", [])
    kinds = {node["class_type"] for node in graph.values()}
    definitions = {kind: client.get(f"object_info/{quote(kind, safe='')}") for kind in kinds}
    missing = []
    for node_id, node in graph.items():
        kind = node["class_type"]
        if not isinstance(definitions[kind], dict) or kind not in definitions[kind]:
            missing.append(f"the node {kind}")
            continue
        for name, value in node["inputs"].items():
            choices = _choices(definitions[kind][kind], name)
            if choices is None or isinstance(value, list) or (node_id, name) in uploaded:
                continue
            if value == "" and not choices:
                missing.append(f"a model for {kind}")
            elif value != "" and value not in choices:
                offered = client.endpoint.quote(", ".join(map(str, choices))) or "none"
                missing.append(f"{value} for {kind} (it has {offered})")
    return list(dict.fromkeys(missing))


def _choices(definition: Any, name: str) -> list[Any] | None:
    """The values that an input is limited to. Older and newer nodes declare them differently."""
    inputs = definition.get("input", {})
    match {**inputs.get("required", {}), **inputs.get("optional", {})}.get(name):
        case [list(choices), *_] | ["COMBO", {"options": list(choices)}]:
            return choices
    return None
