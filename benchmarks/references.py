"""Asks a real ComfyUI to validate the shipped workflows, for each number of references and LoRAs.

    python -m benchmarks.references http://127.0.0.1:8188

The server needs the files that docs/references.md lists, a checkpoint and two LoRAs. Empty files will do:
ComfyUI checks a prompt's nodes, wires and file names before it runs any, and each prompt is then stopped.
"""

import argparse
import os
import sys
from itertools import product
from typing import Any
from uuid import uuid4

import django

from media_jobs.backends.base import BackendError
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.comfyui.run import Run
from media_jobs.backends.comfyui.values import values_for
from media_jobs.backends.orders import Lora, Order
from tests.generators.orders import image_order, references_in
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl

QWEN = {"text_to_image": "qwen", "image_to_image": "qwen"}


class Validating(Client):
    """It raises ComfyUI's own objection to a prompt, or else withdraws the prompt."""

    class Accepted(Exception):
        pass

    def submit(self, prompt_id: str, graph: Any, **options: Any) -> None:
        super().submit(prompt_id, graph, **options)
        self.stop(prompt_id)
        raise self.Accepted(f"{len(graph)} nodes")


def validate(backend: ComfyUIBackend, order: Order, control: Any) -> tuple[bool, str]:
    workflow = backend._workflow_for(order)
    values = values_for(order, workflow, control, max_frames=1) | {"model": None}
    try:
        Run(Validating(backend.endpoint), workflow, values, order, control).result()
    except Validating.Accepted as accepted:
        return True, str(accepted)
    except BackendError as error:
        return False, str(error)
    raise AssertionError("The prompt was never submitted.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    url = parser.parse_args().url
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pipeline.settings")
    django.setup()
    qwen, checkpoint = ComfyUIBackend(url=url, workflows=QWEN), ComfyUIBackend(url=url)
    client = Client(qwen.endpoint)
    if len(loras := [Lora(name=name, strength=0.8) for name in client.models_in("loras")]) < 2:
        parser.error("the server needs two files in models/loras")
    print(f"ComfyUI {client.require_version()}")

    outcomes = []
    kinds = [("qwen", qwen, 0), ("qwen", qwen, 1), ("qwen", qwen, 3), ("checkpoint", checkpoint, 0)]
    for (name, backend, count), start, chained, candidates in product(
        kinds, (None, uuid4()), (0, 1, 2), (1, 2)
    ):
        references, pictures = references_in(*("red", "green", "blue")[:count])
        order = image_order(
            references=references, loras=tuple(loras[:chained]), start_from=start, count=candidates
        )
        valid, details = validate(backend, order, FakeControl(pictures=pictures | {start: png()}))
        outcomes.append(valid)
        print(
            f"{'valid' if valid else 'REFUSED':8}{name:11}from {'image' if start else 'text '}  "
            f"{count} references  {chained} LoRAs  {candidates} candidates  {details}"
        )
    valid, details = validate(qwen, image_order(loras=(Lora(name="absent.safetensors"),)), FakeControl())
    print(f"{sum(outcomes)} of {len(outcomes)} valid. As a control, with a LoRA that it lacks: {details}")
    return int(valid or not all(outcomes))


if __name__ == "__main__":
    sys.exit(main())
