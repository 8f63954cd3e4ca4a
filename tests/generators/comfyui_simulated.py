"""A ComfyUI server whose loads and renders take time, and which can break. It only ever sleeps."""

import random
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image

from tests.generators.comfyui import ComfyUIStandIn
from tests.generators.comfyui_nodes import LOADERS, SAVERS, batch_size, inputs_of, signature, upstream


@dataclass
class Spell:
    """A stretch of GPU time, by `time.monotonic`."""

    kind: str  # "load" or "render"
    prompt_id: str
    model: str
    start: float
    end: float | None = None
    #: False if it was interrupted, or the server killed.
    finished: bool = False


@cache
def noisy_png(width, height, size):
    """A picture with enough rows of noise to weigh about `size` bytes."""
    noise = random.Random(0).randbytes(size).ljust(width * height * 3, b"\0")
    file = BytesIO()
    Image.frombytes("RGB", (width, height), noise).save(file, "PNG", compress_level=1)
    return file.getvalue()


class SimulatedComfyUI(ComfyUIStandIn):
    """Like ComfyUI's classic cache, it keeps only what the last prompt used, so another model costs a load.

    `hold` wedges the GPU while the server still answers, and `hang` freezes both. `resume` ends either.
    """

    poll_seconds = 0.1

    def __init__(self, checkpoints=None, *, render_seconds=1.0, load_seconds=4.0, picture_bytes=0):
        """`render_seconds` is for each picture of a batch."""
        super().__init__()
        if checkpoints is not None:
            self.models["ckpt_name"] = list(checkpoints)
        self.render_seconds, self.load_seconds, self.picture_bytes = (
            render_seconds,
            load_seconds,
            picture_bytes,
        )
        #: A status, such as 503, that answers every request.
        self.status = None
        #: A message, such as "CUDA error", with which every prompt fails.
        self.failure = None
        self.spells = []
        self._awake = threading.Event()
        self._awake.set()

    def hang(self):
        """Like SIGSTOP: connections are accepted, and what they ask is done only after `resume`."""
        with self._changed:
            self._awake.clear()
            self.hold()
            self._changed.notify_all()

    def resume(self):
        self._awake.set()
        super().resume()

    def kill(self):
        """The queue, history and loaded model are lost, and files stay. `start` brings it back."""
        with self._changed:
            self.pending, self.running, self.history, self._cache = [], [], {}, {}
            self._results, self._interrupted, http, self._http = set(), True, self._http, None
            for connection in self.sockets.values():
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
        self.resume()
        if http:
            http.shutdown()
            http.server_close()

    def restart(self):
        self.kill()
        self.start()

    def __exit__(self, *details):
        self.kill()

    @property
    def loads(self):
        """The models that it has loaded, in order."""
        return [spell.model for spell in self.spells if spell.kind == "load"]

    @property
    def rendered(self):
        """The ids of the prompts that it rendered to the end. `runs` has all that it started."""
        return [spell.prompt_id for spell in self.spells if spell.kind == "render" and spell.finished]

    def busy_seconds(self, kind=None, *, since=0.0, until=None):
        """Time spent on "load", on "render" or on both."""
        now = time.monotonic()
        spells = [spell for spell in self.spells if kind in {None, spell.kind}]
        return sum(max(min(s.end or now, until or now) - max(s.start, since), 0) for s in spells)

    def answer(self, request):
        self._awake.wait()
        if not self._http:
            return None
        return (self.status, b"") if self.status else super().answer(request)

    def _execute(self, graph, savers, outputs, tell):
        if not self.running:
            return "execution_interrupted", {}
        prompt = self.running[0]
        order = list(dict.fromkeys(node_id for saver in savers for node_id in upstream(graph, saver)))
        kinds = {node_id: graph[node_id]["class_type"] for node_id in order}
        # The first loader takes the whole load, and the sampler, or else the saver, the whole render.
        loader = next((node_id for node_id in order if kinds[node_id] in LOADERS), None)
        sampler = next((node_id for node_id in order if kinds[node_id] == "KSampler"), savers[0])
        model = graph[loader]["inputs"][LOADERS[kinds[loader]]] if loader else ""
        for node_id in order:
            where = {"node_id": node_id, "node_type": kinds[node_id]}
            if signature(graph, node_id) not in self._results:
                tell("executing", node=node_id, display_node=node_id)
                if self.failure:
                    return "execution_error", where | {"exception_message": self.failure}
                if node_id == loader and not self._work("load", prompt, model, self.load_seconds):
                    return "execution_interrupted", where
                if node_id == sampler:
                    steps = graph[node_id]["inputs"].get("steps", 1)
                    seconds = self.render_seconds * batch_size(graph, savers[0])

                    def stepped(step, node=node_id, steps=steps):
                        tell("progress", value=step, max=steps, node=node)

                    if not self._work("render", prompt, model, seconds, steps, stepped):
                        return "execution_interrupted", where
            if kinds[node_id] in SAVERS:
                outputs[node_id] = self._save(graph, node_id)
            self._results.add(signature(graph, node_id))
        return "execution_success", {}

    def _work(self, kind, prompt, model, seconds, steps=1, stepped=lambda step: None):
        """Returns whether it got to the end."""

        def stopped():
            return self._interrupted or not any(item is prompt for item in self.running)

        spell = Spell(kind, prompt[1], model, time.monotonic())
        self.spells.append(spell)
        for step in range(1, steps + 1):
            self._changed.wait_for(stopped, spell.start + seconds * step / steps - time.monotonic())
            while self._held and not stopped():
                self.stalled = True
                self._changed.wait()
            if stopped():
                break
            stepped(step)
        spell.end, spell.finished = time.monotonic(), not stopped()
        return spell.finished

    def _make_file(self, graph, saver):
        inputs = inputs_of(graph, saver)
        if "width" in inputs and graph[saver]["class_type"] == "SaveImage":
            return noisy_png(inputs["width"], inputs["height"], self.picture_bytes)
        return super()._make_file(graph, saver)
