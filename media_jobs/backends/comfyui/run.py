"""One attempt at a job on a ComfyUI server: adopt or submit its prompt, follow it, fetch its file."""

import hashlib
import logging
import time
from contextlib import suppress
from typing import Any

from media_jobs.backends import billing
from media_jobs.backends.base import BackendError, BackendUnavailable, Canceled, Control, Rendered
from media_jobs.backends.comfyui.client import STOP_SECONDS, Client, MissingFile, Queued
from media_jobs.backends.comfyui.diagnosis import model_in
from media_jobs.backends.comfyui.history import Entry
from media_jobs.backends.comfyui.progress import ProgressFeed
from media_jobs.backends.comfyui.watch import Spent, watch_of
from media_jobs.backends.comfyui.workflow import Workflow
from media_jobs.backends.orders import Order
from media_jobs.backends.start_image import as_png, reference_images, start_image
from media_jobs.backends.transport import NoAnswer

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
#: While the WebSocket is there to tell of the prompt's end, polls are this many times further apart.
RARER = 4
#: How long the server may be silent in mid-render before the attempt fails.
SILENCE_SECONDS = 20.0


class Run:
    def __init__(
        self, client: Client, workflow: Workflow, values: dict[str, Any], order: Order, control: Control
    ) -> None:
        self.client, self.workflow, self.values = client, workflow, values
        self.order, self.control = order, control
        self.watch = watch_of(control)
        self.prompt_id = str(control.job_id)
        #: The graph that the server has.
        self.graph: Any = None
        self.started = False
        start = start_image(order, control)
        self.start_png = as_png(start) if start else b""
        self.start_name = _name_of(self.start_png)
        self.references = [as_png(picture) for picture in reference_images(order, control)]

    def result(self) -> Rendered:
        try:
            return self._adopt_or_submit()
        except Canceled:
            try:
                self._stop()
            except BackendError as error:
                logger.warning("Could not stop the prompt of job %s: %s", self.prompt_id, error)
            raise

    def _adopt_or_submit(self) -> Rendered:
        self.client.require_version()
        # ComfyUI would run a repeated id twice, so look for what an earlier attempt left.
        earlier = self.client.find(self.prompt_id)
        if earlier and not self._has_our_pictures(earlier):
            self.client.stop(self.prompt_id)
            earlier = None
        if isinstance(earlier, Entry) and not earlier.failure:
            with suppress(MissingFile):
                rendered = self._collect(earlier)
                self.watch.adopted()
                self._note_end(earlier)
                return rendered
        with ProgressFeed(self.client.endpoint, self.control, self.workflow.graph, self._note_start) as feed:
            if isinstance(earlier, Queued):
                self.graph = earlier.graph
                self.watch.adopted()
            else:
                self._submit()
            entry = self._follow(feed)
        self._note_end(entry, feed.before_sampling)
        if entry.failure:
            raise BackendError(self.client.endpoint.quote(entry.failure))
        return self._collect(entry)

    def _stop(self) -> None:
        client = Client(self.client.endpoint, timeout=STOP_SECONDS)
        if self.graph and not self.started:
            if client.withdraw(self.prompt_id):
                self._note_never_ran()
                return
            self._note_start()
        self.watch.stopping()
        client.stop(self.prompt_id)

    def _note_never_ran(self) -> None:
        billing.note_refused()
        self.watch.never_ran()

    def _note_start(self, seconds_ago: float = 0) -> None:
        self.started = True
        self.watch.started(self.client.endpoint.quote(model_in(self.workflow, self.graph)), seconds_ago)

    def _note_end(self, entry: Entry, before_sampling: float | None = None) -> None:
        self.graph = entry.graph
        self._note_start(entry.seconds or 0)
        self.watch.ended(Spent(entry.seconds, before_sampling), succeeded=not entry.failure)

    def _has_our_pictures(self, prompt: Queued | Entry) -> bool:
        """An input may have been rendered again since the earlier attempt."""
        pictures = [("reference", place, png) for place, png in enumerate(self.references)]
        pictures += [("start_image", 0, self.start_png)] if self.start_png else []
        return all(
            _name_of(png) in str(self._submitted(prompt, mark, place)) for mark, place, png in pictures
        )

    def _submitted(self, prompt: Queued | Entry, mark: str, place: int = 0) -> Any:
        with suppress(LookupError, TypeError):
            node_id, name = self.workflow.bindings[mark][place]
            return prompt.graph[node_id]["inputs"][name]
        return None

    def _submit(self) -> None:
        self.watch.preparing()
        values = dict(self.values)
        if self.start_png:
            values["start_image"] = self.client.upload(self.start_name, self.start_png)
        values["reference"] = [self.client.upload(_name_of(png), png) for png in self.references]
        if not values["model"] and self.workflow.default("model") == "":
            values["model"] = self._first_checkpoint()
        prefix = f"shotlock/{self.prompt_id}-{self.control.attempt}"
        self.graph = self.workflow.fill(values, filename_prefix=prefix)
        billing.note_sending()
        self.watch.sending()
        try:
            self.client.submit(self.prompt_id, self.graph, front=self.watch.urgent)
        except BackendError as error:
            if not isinstance(error, NoAnswer):
                self._note_never_ran()
            raise

    def _first_checkpoint(self) -> str:
        match self.client.get("models/checkpoints"):
            case [str(name), *others]:
                if others:
                    shown = self.client.endpoint.quote(name)
                    self.control.warn(
                        f"Used {shown}, ComfyUI's first checkpoint. Set SHOTLOCK_COMFYUI_MODEL."
                    )
                return name
        raise BackendError(
            "ComfyUI has no checkpoint. Put one in its models/checkpoints folder.", permanent=True
        )

    def _follow(self, feed: ProgressFeed) -> Entry:
        heard = time.monotonic()
        while True:
            feed.wait(POLL_SECONDS * (RARER if feed.is_open else 1))
            try:
                prompt = self.client.find(self.prompt_id)
            except BackendUnavailable as error:
                if time.monotonic() - heard < SILENCE_SECONDS:
                    continue
                # This is no BackendUnavailable, or a prompt that crashes the server would be sent for ever.
                self.watch.lost_touch()
                raise BackendError(f"ComfyUI went silent in mid-render. {error}") from None
            heard = time.monotonic()
            if prompt is None:
                self.control.check()  # After a cancel, another process may have withdrawn it.
                if not self.started:
                    self._note_never_ran()
                self.watch.forgotten()
                raise BackendError(
                    "ComfyUI has forgotten the prompt. It was restarted, or its queue cleared."
                )
            if isinstance(prompt, Entry):
                return prompt
            if prompt.running:
                self._note_start()
            reason = self.watch.reason_to_leave(running=prompt.running)
            if reason and (prompt.running or self.client.withdraw(self.prompt_id)):
                if not prompt.running:
                    self._note_never_ran()
                raise BackendUnavailable(reason)

    def _collect(self, entry: Entry) -> Rendered:
        medium = self.order.medium
        branches = self.workflow.by_branch(entry.files(medium))
        if not (files := next(iter(branches), None)):
            raise MissingFile(
                f"ComfyUI reported success, but the workflow {self.workflow.name} saved no {medium}."
            )
        if len(files) > 1:
            self.control.warn(
                f"The workflow saved {len(files)} files, and the first was kept. "
                "Set its batch size to 1, and add $output to the title of the node that counts."
            )
        model = self._submitted(entry, "model") or self.workflow.name
        first, *further = (self.client.download(branch[0]) for branch in branches)
        return Rendered(first, self.client.endpoint.quote(model), further=tuple(further))


def _name_of(png: bytes) -> str:
    return f"{hashlib.sha256(png).hexdigest()[:32]}.png"
