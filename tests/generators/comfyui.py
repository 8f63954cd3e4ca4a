"""A ComfyUI server that runs no models. test_comfyui_stand_in.py holds it to recordings of a real one."""

import json
import threading
import time
from base64 import b64encode
from contextlib import suppress
from hashlib import sha1
from itertools import count
from pathlib import PurePosixPath
from uuid import uuid4

from websockets.frames import Frame, Opcode

from tests.generators import comfyui_nodes as nodes
from tests.generators.comfyui_nodes import FOLDERS, KNOWN, LOADERS, SAVERS, fault, signature, upstream
from tests.generators.server import StandIn

WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class ComfyUIStandIn(StandIn):
    """Runs one prompt at a time. After `hold`, a blur or a sampler's first step lasts until `resume`."""

    def __init__(self):
        super().__init__()
        self.version = "0.3.64"
        self.models = {
            "ckpt_name": ["random-sd15.safetensors"],
            "unet_name": ["wan2.2_ti2v_5B_fp16.safetensors"],
            "clip_name": ["umt5_xxl_fp8_e4m3fn_scaled.safetensors"],
            "vae_name": ["wan2.2_vae.safetensors"],
            "lora_name": [],
        }
        self.nodes = set(KNOWN)
        #: Answers that replace the usual ones, by path.
        self.overrides = {}
        self.pending, self.running, self.history = [], [], {}
        self.uploads, self.files, self.sockets, self._cache = {}, {}, {}, {}
        self.runs = []
        self.stalled = self._held = self._interrupted = False
        self._number, self._file_numbers = 0, count(1)
        #: The signatures of the nodes whose results it still has.
        self._results = set()
        self._changed = threading.Condition()

    def install_qwen(self):
        self.models["unet_name"].append("qwen_image_edit_2509_fp8_e4m3fn.safetensors")
        self.models["clip_name"].append("qwen_2.5_vl_7b_fp8_scaled.safetensors")
        self.models["vae_name"].append("qwen_image_vae.safetensors")

    def hold(self):
        self._held = True

    def resume(self):
        with self._changed:
            self._held = self.stalled = False
            self._changed.notify_all()

    def __exit__(self, *details):
        self.resume()
        self.stop()

    def answer(self, request):
        if request.path in self.overrides:
            return self.overrides[request.path]
        if request.path == "/ws":
            return self._serve_socket(request)
        with self._changed:
            return self._route(request)

    def _route(self, request):
        match request.method, request.path.removeprefix("/api").split("/")[1:]:
            case "GET", ["system_stats"]:
                return 200, {"system": {"comfyui_version": self.version}}
            case "GET", ["models"]:
                return 200, list(FOLDERS)
            case "GET", ["models", folder] if folder in FOLDERS:
                return 200, self.models[FOLDERS[folder]]
            case "GET", ["object_info", *named]:
                return 200, {kind: self._define(kind) for kind in named or self.nodes if kind in self.nodes}
            case "GET", ["prompt"]:
                return 200, {"exec_info": {"queue_remaining": len(self.running + self.pending)}}
            case "GET", ["history"]:
                return 200, dict(list(self.history.items())[-int(request.query.get("max_items", 0)) :])
            case "GET", ["queue"]:
                return 200, {"queue_running": self.running[:], "queue_pending": self.pending[:]}
            case "GET", ["history", prompt_id]:
                return 200, {prompt_id: self.history[prompt_id]} if prompt_id in self.history else {}
            case "GET", ["view"]:
                data = self.files.get((request.query["subfolder"], request.query["filename"]))
                return (200, data) if data else (404, b"")
            case "POST", ["prompt"]:
                return self._accept(request)
            case "POST", ["upload", "image"]:
                return self._upload(request.form)
            case "POST", ["queue"]:
                self.pending = [item for item in self.pending if item[1] not in request.json["delete"]]
                return 200, b""
            case "POST", ["interrupt"]:
                named = request.json.get("prompt_id")
                if self.running and named in {None, "", self.running[0][1]}:
                    self._interrupted, self.stalled = True, False
                    self._changed.notify_all()
                return 200, b""
        return (404, b"") if request.method == "GET" else (405, b"405: Method Not Allowed")

    def _define(self, kind):
        choices = {LOADERS[kind]: [self.models[LOADERS[kind]], {}]} if kind in LOADERS else {}
        return {"input": {"required": choices}}

    def _accept(self, request):
        try:
            body = request.json
        except ValueError:
            return 500, b"500 Internal Server Error"
        number = (
            float(body["number"]) if "number" in body else self._number * (-1 if body.get("front") else 1)
        )
        self._number += "number" not in body
        if "prompt" not in body:
            return 400, {"error": fault("no_prompt", *["No prompt provided"] * 2), "node_errors": {}}
        error, savers, faults = nodes.validate(body["prompt"], self.models, self.uploads, self.nodes)
        if error:
            return 400, {"error": error, "node_errors": faults}
        prompt_id = body.get("prompt_id", str(uuid4()))
        extra = {"client_id": body["client_id"]} if "client_id" in body else {}
        self.pending.append([number, prompt_id, body["prompt"], extra, savers])
        self.pending.sort(key=lambda item: item[:2])
        self._start_next()
        return 200, {"prompt_id": prompt_id, "number": number, "node_errors": faults}

    def _upload(self, form):
        if "image" not in form:
            return 400, b""
        folder, name = form["subfolder"].get_payload(), PurePosixPath(form["image"].get_filename())
        data = form["image"].get_payload(decode=True)
        if "overwrite" not in form and self.uploads.get(f"{folder}/{name}", data) != data:
            name = name.with_stem(f"{name.stem} (1)")
        self.uploads[f"{folder}/{name}"] = data
        return 200, {"name": str(name), "subfolder": folder, "type": "input"}

    def _start_next(self):
        if self.pending and not self.running:
            self.running, self._interrupted = [self.pending.pop(0)], False
            threading.Thread(target=self._run, args=self.running, daemon=True).start()

    def _run(self, item):
        _, prompt_id, graph, extra, savers = item
        messages, outputs = [], {}

        def tell(kind, **data):
            data["prompt_id"] = prompt_id
            if kind.startswith("execution_"):
                data["timestamp"] = int(time.time() * 1000)
                messages.append([kind, data])
            self._send(extra.get("client_id"), {"type": kind, "data": data})

        with self._changed:
            self.runs.append(prompt_id)
            tell("execution_start")
            signatures = {node_id: signature(graph, node_id) for node_id in graph}
            self._results &= set(signatures.values())
            tell("execution_cached", nodes=[key for key in graph if signatures[key] in self._results])
            ending, details = self._execute(graph, savers, outputs, tell)
            if not any(running is item for running in self.running):
                return  # The server was killed meanwhile.
            tell(ending, **details)
            success = ending == "execution_success"
            status = {
                "status_str": "success" if success else "error",
                "completed": success,
                "messages": messages,
            }
            self.history[prompt_id] = {"prompt": item, "outputs": outputs, "status": status}
            self.running = []
            tell("executing", node=None)
            self._start_next()

    def _execute(self, graph, savers, outputs, tell):
        for node_id in (node_id for saver in savers for node_id in upstream(graph, saver)):
            kind, inputs = graph[node_id]["class_type"], graph[node_id]["inputs"]
            where = {"node_id": node_id, "node_type": kind}
            for step in range({"KSampler": inputs.get("steps"), "ImageBlur": 1}.get(kind, 0)):
                if kind == "KSampler":
                    tell("progress", value=step + 1, max=inputs["steps"], node=node_id)
                while self._held and not self._interrupted:
                    self.stalled = True
                    self._changed.wait()
                if self._interrupted:
                    return "execution_interrupted", where
            if kind in SAVERS:
                try:
                    outputs[node_id] = self._save(graph, node_id)
                except ValueError as error:
                    return "execution_error", where | {"exception_message": str(error)}
            self._results.add(signature(graph, node_id))
        return "execution_success", {}

    def _save(self, graph, saver):
        """Like the real server, it names the earlier file if nothing that goes into this one has changed."""
        key = signature(graph, saver)
        if key not in self._cache:
            folder, _, stem = graph[saver]["inputs"]["filename_prefix"].rpartition("/")
            suffix = SAVERS[graph[saver]["class_type"]][1]
            data, listed = self._make_file(graph, saver), {"images": []}
            for _ in range(nodes.batch_size(graph, saver)):
                name = f"{stem}_{next(self._file_numbers):05}_.{suffix}"
                self.files[folder, name] = data
                listed["images"].append({"filename": name, "subfolder": folder, "type": "output"})
            self._cache[key] = listed | ({"animated": [True]} if suffix == "mp4" else {})
        return self._cache[key]

    def _make_file(self, graph, saver):
        return nodes.make_file(graph, saver, self.uploads)

    def _serve_socket(self, request):
        accept = b64encode(sha1((request.headers["Sec-WebSocket-Key"] + WEBSOCKET_GUID).encode()).digest())
        lines = [b"HTTP/1.1 101 OK", b"Upgrade: websocket", b"Connection: Upgrade", b"Sec-WebSocket-Accept: "]
        with self._changed:
            request.connection.sendall(b"\r\n".join(lines) + accept + b"\r\n\r\n")
            self.sockets[request.query["clientId"]] = request.connection
        request.connection.recv(1024)  # The client says nothing but goodbye.

    def _send(self, client_id, event):
        with suppress(KeyError, OSError):
            self.sockets[client_id].sendall(
                Frame(Opcode.TEXT, json.dumps(event).encode()).serialize(mask=False)
            )
