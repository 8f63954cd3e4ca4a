"""An OpenAI-style server, for images and for chat."""

import select
import threading
from base64 import b64encode

from tests.generators.server import StandIn, png


def completion(text, finish_reason="stop"):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text}}
    return 200, {"object": "chat.completion", "choices": [choice]}


def failure(status, message="No.", headers=(), **error):
    return (
        status,
        {"error": {"message": message, "type": None, "param": None, "code": None, **error}},
        headers,
    )


class OpenAIStandIn(StandIn):
    """Gives the `answers` in turn, and after those a good one."""

    REFINED = "Low angle, hard rain, a lone figure under a sodium lamp."

    def __init__(self):
        super().__init__()
        self.answers = []
        self.asked = threading.Event()
        self.waiting = self.hang_ups = 0
        self._may_answer = threading.Event()
        self._may_answer.set()

    @property
    def url(self):
        return f"{super().url}/v1"

    def hold(self):
        """Keep callers waiting until `resume`."""
        self.asked.clear()
        self._may_answer.clear()

    def resume(self):
        self._may_answer.set()

    def stop(self):
        self.resume()
        super().stop()

    def _caller_stays(self, connection):
        self.waiting += 1
        try:
            while not self._may_answer.is_set():
                if select.select([connection], [], [], 0.01)[0]:
                    return False
            return True
        finally:
            self.waiting -= 1

    def answer(self, request):
        self.asked.set()
        if not self._caller_stays(request.connection):
            self.hang_ups += 1
            return None
        if self.answers:
            return self.answers.pop(0)
        match request.path:
            case "/v1/models":
                return 200, {"data": [{"id": "painter"}, {"id": "writer:latest"}]}
            case "/v1/chat/completions":
                return completion(self.REFINED)
            case "/v1/images/generations":
                size = request.json["size"]
            case "/v1/images/edits":
                size = request.form["size"].get_payload()
            case _:
                return failure(404)
        return 200, {"data": [{"b64_json": b64encode(png(*map(int, size.split("x")))).decode()}]}
