"""An OpenAI-style server, for images, speech and chat."""

import json
import re
import select
import threading
from base64 import b64decode, b64encode

from tests.generators.server import StandIn, png
from tests.sounds import tone

OPENAI_FIELDS = {"model", "prompt", "size", "n", "quality", "response_format", "image", "image[]"}


def read_as_openai(fields):
    return {"prompt": fields["prompt"], "image": fields.get("image"), "images": fields.get("image[]")}


def read_as_vllm_omni(fields):
    return read_as_openai(fields) | {
        "negative": fields.get("negative_prompt"),
        "seed": int(fields["seed"]) if "seed" in fields else None,
        "steps": fields.get("num_inference_steps"),
        "guidance": fields.get("guidance_scale"),
    }


def read_as_localai(fields):
    """Its `negative_prompt` field never reaches an image model, and its seed is an int32."""
    prompt, negative, *_ = *fields["prompt"].split("|"), None
    seed = (fields.get("seed", -1) + 2**31) % 2**32 - 2**31
    return {
        "prompt": prompt,
        "negative": negative,
        "seed": seed if seed >= 0 else None,
        "steps": fields.get("step"),
        "image": b64decode(fields.get("file", "")) or None,
        "images": [b64decode(encoded) for encoded in fields.get("ref_images", ())] or None,
    }


def read_as_sd_cpp(fields):
    block = re.compile("<sd_cpp_extra_args>(.*?)</sd_cpp_extra_args>")
    extra = json.loads(found[1]) if (found := block.search(fields["prompt"])) else {}
    sampling = extra.get("sample_params", {})
    return {
        "prompt": block.sub("", fields["prompt"]),
        "negative": extra.get("negative_prompt"),
        "seed": extra.get("seed", 42),
        "steps": sampling.get("sample_steps"),
        "guidance": sampling.get("guidance", {}).get("txt_cfg"),
        "image": fields.get("image"),
        "images": fields.get("image[]"),
        "strength": extra.get("strength"),
    }


def completion(text, finish_reason="stop"):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text}}
    return 200, {"object": "chat.completion", "choices": [choice]}


def failure(status, message="No.", headers=(), **error):
    return (
        status,
        {"error": {"message": message, "type": None, "param": None, "code": None, **error}},
        headers,
    )


#: The pitch at which each voice hums.
PITCHES = {"alloy": 300, "onyx": 500, "nova": 700, "sage": 900}


def speech(fields):
    """A hundredth of a second for each character."""
    if fields["voice"] not in PITCHES:
        return failure(400, f"Invalid value: {fields['voice']!r}.", param="voice")
    if not 0 < len(fields["input"]) <= 4096:
        return failure(400, "The input is too long or too short.", param="input")
    form = fields.get("response_format", "mp3")
    return 200, tone(len(fields["input"]) / 100, form, pitch=PITCHES[fields["voice"]], rate=24_000)


class OpenAIStandIn(StandIn):
    """Gives the `answers` in turn, and after those a good one."""

    REFINED = "Low angle, hard rain, a lone figure under a sodium lamp."

    def __init__(self):
        super().__init__()
        self.answers = []
        #: Which kind of server reads the requests for images, and what each gave its model.
        self.reader, self.drawn = read_as_openai, []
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
                return 200, {"data": [{"id": "painter"}, {"id": "writer:latest"}, {"id": "reader"}]}
            case "/v1/chat/completions":
                return completion(self.REFINED)
            case "/v1/audio/speech":
                return speech(request.json)
            case "/v1/images/generations":
                fields = request.json
            case "/v1/images/edits" if self.reader is not read_as_localai:
                parts = {name: part.get_payload(decode=True) for name, part in request.form.items()}
                fields = {name: data if "image" in name else data.decode() for name, data in parts.items()}
                if "image[]" in fields:
                    fields["image[]"] = request.files("image[]")
            case _:
                return failure(404)
        if self.reader is read_as_openai and (unknown := fields.keys() - OPENAI_FIELDS):
            return failure(400, f"Unknown parameter: {min(unknown)!r}.", param=min(unknown))
        self.drawn.append({name: value for name, value in self.reader(fields).items() if value is not None})
        return 200, {"data": [{"b64_json": b64encode(png(*map(int, fields["size"].split("x")))).decode()}]}
