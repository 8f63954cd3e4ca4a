"""Several pictures from one prompt: a copy of the sampler, and of all that follows it, for each seed.

ComfyUI loads the model and reads the text once for all of them. A latent batch would share one seed, so
none of its pictures could be made again alone, and it would need the memory for all at once.
"""

import copy
from collections import defaultdict
from dataclasses import replace

from media_jobs.backends.comfyui.workflow import BadWorkflow, Workflow


def with_branches(workflow: Workflow, count: int) -> Workflow:
    """The workflow with a branch for each of `count` seeds."""
    if count == 1:
        return workflow
    seeded = _after_the_seed(workflow)
    if not seeded or workflow.output not in {None, *seeded}:
        raise BadWorkflow(
            f"the workflow {workflow.name} has no $seed that reaches its picture, so all would be alike"
        )
    graph, copies = dict(workflow.graph), {}
    bindings = {mark: list(inputs) for mark, inputs in workflow.bindings.items()}
    for place in range(1, count):
        ids = {node_id: f"{node_id}+{place}" for node_id in seeded}
        for node_id, copy_id in ids.items():
            graph[copy_id], copies[copy_id] = copy.deepcopy(workflow.graph[node_id]), (node_id, place)
            for wire in graph[copy_id]["inputs"].values():
                if isinstance(wire, list) and wire:
                    wire[0] = ids.get(str(wire[0]), wire[0])
        for mark, inputs in workflow.bindings.items():
            bindings[mark] += [(ids[node_id], name) for node_id, name in inputs if node_id in ids]
    return replace(workflow, graph=graph, bindings=bindings, copies=copies)


def _after_the_seed(workflow: Workflow) -> list[str]:
    """The nodes whose results depend on the seed."""
    readers = defaultdict(list)
    for node_id, node in workflow.graph.items():
        for wire in node["inputs"].values():
            if isinstance(wire, list) and wire:
                readers[str(wire[0])].append(node_id)
    found: set[str] = set()
    waiting = [node_id for node_id, _ in workflow.bindings.get("seed", [])]
    while waiting:
        if (node_id := waiting.pop()) not in found:
            found.add(node_id)
            waiting += readers[node_id]
    return [node_id for node_id in workflow.graph if node_id in found]
