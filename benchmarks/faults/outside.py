"""The servers that Shotlock talks to. They run in the run's own process, and keep their own books."""

import random
import time
from base64 import b64encode
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
import standardwebhooks

from benchmarks.faults import pictures
from tests.generators.comfyui_nodes import inputs_of
from tests.generators.comfyui_simulated import SimulatedComfyUI
from tests.generators.openai import failure
from tests.generators.server import Request, StandIn

MODEL = "ink.safetensors"
WEBHOOK_TIMEOUT_SECONDS = 1

Answer = tuple[Any, ...] | None


class Call(NamedTuple):
    """A line of the paid generator's bill."""

    job: str
    claim: int
    at: float


class GPURender(NamedTuple):
    job: str
    start_image: str
    port: int
    #: How many times its server had been killed, and so had lost its history.
    life: int


class Message(NamedTuple):
    """One that the receiver accepted."""

    id: str
    event: int
    action: str
    is_signed: bool


class GPUServer(SimulatedComfyUI):
    """It draws the caption that its prompt holds."""

    def __init__(self) -> None:
        super().__init__([MODEL], render_seconds=0.3, load_seconds=0.5)
        self.requests = deque(maxlen=0)
        self.finished: list[GPURender] = []
        self._life = 0

    def kill(self) -> None:
        self._life += 1
        super().kill()

    def _make_file(self, graph: dict[str, Any], saver: str) -> bytes:
        texts = (node["inputs"].get("text") for node in graph.values())
        caption = msgspec.json.decode(next(filter(None, texts)), type=pictures.Caption)
        start_image = inputs_of(graph, saver).get("image", "")
        self.finished.append(GPURender(caption.job, start_image, self.port, self._life))
        return pictures.draw(caption)


class PaidGenerator(StandIn):
    """An OpenAI-style server. It bills a call on arrival, whether or not the caller gets the picture."""

    poll_seconds = 0.1

    def __init__(self) -> None:
        super().__init__()
        self.requests = deque(maxlen=0)
        self.bill: list[Call] = []
        #: While set: "busy", which bills nothing, or "hanging up" or "failing", which bill.
        self.trouble = ""

    def answer(self, request: Request) -> Answer:
        if self.trouble == "busy":
            return failure(503)
        is_edit = request.path.endswith("/edits")
        prompt = request.form["prompt"].get_payload(decode=True) if is_edit else request.json["prompt"]
        caption = msgspec.json.decode(prompt, type=pictures.Caption)
        self.bill.append(Call(caption.job, caption.claim, time.time()))
        time.sleep(random.Random(caption.job).choice([0.1, 0.3, 1]))
        if self.trouble:
            return None if self.trouble == "hanging up" else failure(500)
        return 200, {"data": [{"b64_json": b64encode(pictures.draw(caption)).decode()}]}


class Receiver(StandIn):
    poll_seconds = 0.1

    def __init__(self) -> None:
        super().__init__()
        self.requests = deque(maxlen=0)
        self.secret = ""
        self.accepted: list[Message] = []
        #: While set: "failing", or "slow", which accepts a message but says so too late.
        self.trouble = ""

    def answer(self, request: Request) -> Answer:
        if self.trouble == "failing":
            return 500, b""
        try:
            standardwebhooks.Webhook(self.secret).verify(request.body, dict(request.headers))
            is_signed = True
        except standardwebhooks.WebhookVerificationError:
            is_signed = False
        body = request.json
        self.accepted.append(
            Message(request.headers["webhook-id"], body["data"]["id"], body["type"], is_signed)
        )
        if self.trouble == "slow":
            time.sleep(2 * WEBHOOK_TIMEOUT_SECONDS)
        return 204, b""


@dataclass(frozen=True)
class Outside:
    gpus: list[GPUServer]
    paid: PaidGenerator
    receiver: Receiver


@contextmanager
def serving(*, gpus: int) -> Iterator[Outside]:
    with ExitStack() as stack:
        yield Outside(
            [stack.enter_context(GPUServer()) for _ in range(gpus)],
            stack.enter_context(PaidGenerator()),
            stack.enter_context(Receiver()),
        )
