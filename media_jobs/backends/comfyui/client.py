"""ComfyUI's HTTP routes. A prompt's id is its job's id, so any process can find it again."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings

from media_jobs.backends.base import BackendError, BackendUnavailable
from media_jobs.backends.comfyui.history import Entry, File, describe_rejection
from media_jobs.backends.comfyui.workflow import Graph
from media_jobs.backends.endpoint import Endpoint
from media_jobs.backends.transport import NoAnswer, Reply, call
from media_jobs.common.text import printable

#: Older servers ignore the id in an interrupt, and stop whoever is running.
OLDEST_VERSION = (0, 3, 57)

CALL_SECONDS = 30
TRANSFER_SECONDS = 600
STOP_SECONDS = 3
INTERRUPTS = 3
INTERRUPT_GAP_SECONDS = 0.15


class MissingFile(BackendError):
    """The prompt succeeded, but its file can't be had."""


@dataclass(frozen=True)
class Queued:
    """A prompt that is waiting or running."""

    graph: Any
    running: bool


@dataclass(frozen=True)
class Client:
    endpoint: Endpoint
    check: Callable[[], None] = lambda: None
    timeout: float = CALL_SECONDS

    def require_version(self) -> str:
        """The server's version, which must be one that can stop a single prompt."""
        match self.get("system_stats"):
            case {"system": {"comfyui_version": str(version)}}:
                if tuple(map(int, re.findall(r"\d{1,9}", version)[:3])) >= OLDEST_VERSION:
                    return self.endpoint.quote(version)
        oldest = ".".join(map(str, OLDEST_VERSION))
        raise BackendError(
            f"{self.endpoint.url} is not ComfyUI {oldest} or newer. Update it: an older one can't cancel "
            "a job without the risk of stopping someone else's.",
            permanent=True,
        )

    def find(self, prompt_id: str) -> Queued | Entry | None:
        """Where the prompt is. It moves from the queue to the history, so they are read in that order."""
        if queued := self._queued(prompt_id):
            return queued
        history = self.get(f"history/{prompt_id}")
        entry = history.get(prompt_id) if isinstance(history, dict) else None
        return Entry(entry) if isinstance(entry, dict) else None

    def head(self) -> str | None:
        """The id of the prompt that is running, or else of one that should be."""
        return next(iter(self._queue()), None)

    def _queued(self, prompt_id: str) -> Queued | None:
        return self._queue().get(prompt_id)

    def _queue(self) -> dict[str, Queued]:
        match self.get("queue"):
            case {"queue_running": list(running), "queue_pending": list(pending)}:
                prompts: dict[str, Queued] = {}
                for index, item in enumerate(running + pending):
                    match item:
                        case [_, str(prompt_id), graph, *_]:
                            prompts.setdefault(prompt_id, Queued(graph, running=index < len(running)))
                return prompts
        raise BackendUnavailable(f"{self.endpoint.url} sent something other than ComfyUI's queue.")

    def models_in(self, folder: str) -> list[str]:
        reply = self._call("GET", f"models/{folder}")
        names = reply.json() if reply.ok else None
        return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []

    def model_files(self) -> list[str]:
        """Those that `$model` can name."""
        return [
            printable(name)
            for folder in ("checkpoints", "diffusion_models")
            for name in self.models_in(folder)
        ]

    def withdraw(self, prompt_id: str) -> bool:
        """Take a prompt out of the queue, unless it has started. Say if that worked."""
        self._call("POST", "queue", json={"delete": [prompt_id]})
        return self.find(prompt_id) is None

    def submit(self, prompt_id: str, graph: Graph, *, front: bool = False) -> None:
        # A cancel does not cut this call short, or the prompt could arrive after the order to stop it.
        self.check()
        body: dict[str, Any] = {"prompt": graph, "prompt_id": prompt_id, "client_id": prompt_id}
        body |= {"front": True} if front else {}
        reply = Client(self.endpoint)._call("POST", "prompt", json=body)
        answer = reply.json()
        if not isinstance(answer, dict) or reply.status not in {200, 400}:
            raise BackendError(f"ComfyUI answered {reply.status} to the workflow. Its log has the cause.")
        if reply.ok and not answer.get("node_errors"):
            return
        if reply.ok:  # It has queued the outputs that were valid, and would report those as a success.
            self.stop(prompt_id)
        reason = self.endpoint.quote(describe_rejection(answer))
        raise BackendError(f"ComfyUI rejected the workflow. {reason}", permanent=True)

    def stop(self, prompt_id: str) -> None:
        """Withdraw or interrupt this prompt, and no other."""
        client = Client(self.endpoint, timeout=STOP_SECONDS)
        client._call("POST", "queue", json={"delete": [prompt_id]})
        # The server clears its stop flag as a prompt starts, so a first interrupt can be lost.
        for _ in range(INTERRUPTS):
            if not client._queued(prompt_id):
                return
            # Newer servers have a route that checks the id and stops the prompt in one step.
            if not client._call("POST", f"api/jobs/{prompt_id}/cancel").ok:
                client.require_version()
                client._call("POST", "interrupt", json={"prompt_id": prompt_id})
            time.sleep(INTERRUPT_GAP_SECONDS)

    def upload(self, name: str, png: bytes) -> str:
        """Returns the name by which a Load Image node finds the picture."""
        form = {"subfolder": "shotlock", "overwrite": "true"}
        files = {"image": (name, png, "image/png")}
        reply = self._call("POST", "upload/image", data=form, files=files, timeout=TRANSFER_SECONDS)
        match reply.json():
            case {"name": str(stored), "subfolder": str(folder)} if reply.ok:
                return f"{folder}/{stored}" if folder else stored
        message = f"ComfyUI answered {reply.status} to the upload of a picture."
        raise BackendError(message, permanent=reply.status == 413)

    def download(self, file: File) -> bytes:
        query = {"filename": file.name, "subfolder": file.subfolder, "type": "output"}
        limit = settings.SHOTLOCK_MAX_FILE_BYTES
        reply = self._call("GET", "view", params=query, limit=limit, timeout=TRANSFER_SECONDS)
        if not reply.ok or not reply.body:
            name = self.endpoint.quote(file.name)
            raise MissingFile(f"ComfyUI reported success, but did not send {name} (status {reply.status}).")
        return reply.body

    def get(self, path: str) -> Any:
        """Read something that a working server always has, so that a failure is no fault of the job."""
        try:
            reply = self._call("GET", path)
        except NoAnswer as error:
            raise BackendUnavailable(str(error)) from None
        if reply.ok and (document := reply.json()) is not None:
            return document
        # A tunnel or proxy whose server has gone may answer anything, 404 included.
        raise BackendUnavailable(
            f"{self.endpoint.url} did not answer /{path} as ComfyUI does (status {reply.status})."
        )

    def _call(self, method: str, path: str, **request: Any) -> Reply:
        endpoint = self.endpoint
        reply = call(endpoint, method, path, check=self.check, **{"timeout": self.timeout, **request})
        if reply.status in {429, 502, 503, 504}:
            raise BackendUnavailable(
                f"{endpoint.url} answered {reply.status}.", retry_after=reply.retry_after
            )
        if reply.status in {401, 403}:
            remedy = f"Check {endpoint.key_variable}, or the login in {endpoint.url_variable}."
            raise BackendError(f"{endpoint.url} answered {reply.status}. {remedy}", permanent=True)
        return reply
