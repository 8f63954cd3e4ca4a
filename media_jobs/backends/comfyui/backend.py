"""Turns an order into one of four workflows and its values."""

import re
import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from uuid import UUID

import msgspec
from django.conf import settings
from django.utils.module_loading import import_string

from media_jobs.backends.base import Backend, BackendError, Capacity, Control, Finding, Rendered, fit
from media_jobs.backends.comfyui.candidates import with_branches
from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.comfyui.diagnosis import Fit, fit_on_server, missing_on_server
from media_jobs.backends.comfyui.likeness import capacity_of, with_loras, with_references
from media_jobs.backends.comfyui.run import Run
from media_jobs.backends.comfyui.values import values_for
from media_jobs.backends.comfyui.workflow import BadWorkflow, Workflow, parse_workflow, read_workflow
from media_jobs.backends.endpoint import Endpoint
from media_jobs.backends.orders import Medium, Order

SHIPPED = Path(__file__).parent / "workflows"
PURPOSES = ("text_to_image", "image_to_image", "text_to_video", "image_to_video")


class ComfyUIBackend(Backend):
    media = frozenset({Medium.IMAGE, Medium.VIDEO})
    paid = False
    itemises = True
    takes_start_image = takes_workflow = True
    pictures_per_call = 8

    def __init__(
        self,
        *,
        url: str = "",
        key: str = "",
        model: str = "",
        video_model: str = "",
        workflows: Mapping[str, str] | None = None,
        megapixels: float = 1,
        video_megapixels: float = 1,
        max_frames: int = 121,
        has_servers: str = "",
    ) -> None:
        """`url` may list several servers. Renders go to the first: each has a worker with only its own.

        `workflows` maps some of `PURPOSES` to the operator's own files, or to "qwen" for that shipped one.
        `has_servers` is the dotted path of a function that says whether other machines drive any, so that a
        process with no `url` accepts orders.
        """
        # A password may hold a comma too.
        self.urls = list(dict.fromkeys(re.split(r"\s*,[\s,]*(?=https?://)", url.strip(", "))))
        self.endpoints = [Endpoint(url=one, key=key, prefix="SHOTLOCK_COMFYUI") for one in self.urls]
        self.endpoint = self.endpoints[0]
        self._has_servers, self._had_servers_until = "" if url else has_servers, 0.0
        self.models = {Medium.IMAGE: model, Medium.VIDEO: video_model}
        self.own = {purpose: _path(purpose, path) for purpose, path in (workflows or {}).items() if path}
        self.megapixels, self.video_megapixels, self.max_frames = megapixels, video_megapixels, max_frames

    def default_size(self, medium: Medium, aspect: float) -> tuple[int, int]:
        if medium == Medium.VIDEO:
            return fit(aspect, pixels=int(self.video_megapixels * 1280 * 704), multiple=32)
        return fit(aspect, pixels=int(self.megapixels * 1024 * 1024), multiple=16)

    def setup_problem(self) -> str | None:
        return next((endpoint.problem for endpoint in self.endpoints if endpoint.problem), None)

    def refusal(self, order: Order) -> str | None:
        if (problem := self.setup_problem()) and not self._is_served_elsewhere():
            return problem
        try:
            workflow = self._workflow_for(order)
        except BadWorkflow as error:
            return str(error)
        if order.model not in {"", workflow.name} and "model" not in workflow.bindings:
            return f"the workflow {workflow.name} marks no $model, so a request can't choose one"
        # Latents are an eighth of an image's size. The shipped video model needs 32, and any encoder 2.
        is_shipped = not order.workflow and _purpose(order) not in self.own
        multiple = {Medium.IMAGE: 8, Medium.VIDEO: 32 if is_shipped else 2}[order.medium]
        if order.width % multiple or order.height % multiple:
            return f"width and height must be multiples of {multiple}, not {order.width}x{order.height}"
        return self.excess(order)

    def capacity(self, order: Order) -> Capacity:
        try:
            return capacity_of(self._marked_workflow(order))
        except BadWorkflow:
            return Capacity()  # `refusal` says what is wrong with it.

    def _is_served_elsewhere(self) -> bool:
        """A batch asks for each of its orders, so a yes is kept for a moment."""
        if time.monotonic() < self._had_servers_until:
            return True
        if served := bool(self._has_servers and import_string(self._has_servers)()):
            self._had_servers_until = time.monotonic() + 0.1
        return served

    def render(self, order: Order, control: Control) -> Rendered:
        if reason := self.refusal(order):
            raise BackendError(f"On this worker, {reason}.", permanent=True)
        workflow = self._workflow_for(order)
        values = values_for(order, workflow, control, max_frames=self.max_frames)
        values["model"] = self._model_for(order, workflow) or None
        return Run(Client(self.endpoint, control.check), workflow, values, order, control).result()

    def stop(self, job_id: UUID) -> None:
        failures = []
        for endpoint in () if self.setup_problem() else self.endpoints:
            try:
                Client(endpoint).stop(str(job_id))
            except BackendError as error:
                failures.append(error)
        if failures:
            raise failures[0]

    def fit(self, order: Order) -> Fit:
        """Ask the server what it lacks for orders with this one's workflow and model."""
        try:
            workflow = self._workflow_for(msgspec.structs.replace(order, count=1))
        except BadWorkflow as error:
            return Fit("", [f"a workflow that its worker can use ({error})"])
        return fit_on_server(Client(self.endpoint, timeout=10), workflow, self._model_for(order, workflow))

    def require_server(self) -> None:
        """Raises unless the server answers, lets us in, and is new enough."""
        Client(self.endpoint, timeout=10).require_version()

    def _model_for(self, order: Order, workflow: Workflow) -> str:
        # A preset's workflow names its own model. The variable is for the back end's workflows.
        has_its_own = order.workflow and workflow.default("model")
        return order.model or ("" if has_its_own else self.models[order.medium])

    def _workflow_for(self, order: Order) -> Workflow:
        workflow = with_references(self._marked_workflow(order), len(order.references))
        return with_branches(with_loras(workflow, order.loras), order.count)

    def _marked_workflow(self, order: Order) -> Workflow:
        if not order.workflow:
            return self._workflow(_purpose(order))
        starts = bool(order.start_from)
        return parse_workflow(order.workflow, name=order.workflow_name, needs_start_image=starts)

    def _workflow(self, purpose: str) -> Workflow:
        path = self.own.get(purpose, SHIPPED / f"{purpose}.json")
        try:
            changed = path.stat().st_mtime_ns
        except OSError:
            changed = 0
        return _read(path, changed, needs_start_image=purpose.startswith("image_"))

    def diagnose(self) -> list[Finding]:
        if problem := self.setup_problem():
            return [Finding(False, f"{problem}.", "Set it, then restart the server and the workers.")]
        return [finding for endpoint in self.endpoints for finding in self._diagnose_server(endpoint)]

    def _diagnose_server(self, endpoint: Endpoint) -> list[Finding]:
        client = Client(endpoint, timeout=10)
        try:
            findings = [Finding(True, f"ComfyUI {client.require_version()} answers at {endpoint.url}.")]
            return findings + [self._diagnose_workflow(client, purpose) for purpose in PURPOSES]
        except BackendError as error:
            return [Finding(False, str(error), "Start or update ComfyUI, or correct SHOTLOCK_COMFYUI_URL.")]

    def _diagnose_workflow(self, client: Client, purpose: str) -> Finding:
        variable, label = f"SHOTLOCK_COMFYUI_{purpose.upper()}", purpose.replace("_", " ").capitalize()
        try:
            workflow = with_loras(self._workflow(purpose), ())
            with_references(workflow, 0)
        except BadWorkflow as error:
            return Finding(False, f"{label}: {error}.", f"Mend the file that {variable} names.")
        medium = Medium(purpose.rpartition("_")[2])
        if not (missing := missing_on_server(client, workflow, self.models[medium])):
            return Finding(True, f"{label}: the server has all that {workflow.name} needs.")
        # Someone who only makes stills has no use for the video model.
        unused = medium == Medium.VIDEO and not (purpose in self.own or self._is_set_up_for_video())
        message = f"{label}{' is not set up' if unused else ''}: the server lacks {'; '.join(missing)}."
        return Finding(
            unused, message, f"Install that in ComfyUI, or set {variable} to a workflow of your own."
        )

    def _is_set_up_for_video(self) -> bool:
        return bool(self.models[Medium.VIDEO]) or settings.SHOTLOCK_VIDEO_BACKEND == "comfyui"


def _path(purpose: str, setting: str) -> Path:
    return SHIPPED / f"qwen_{purpose}.json" if setting == "qwen" else Path(setting).expanduser()


def _purpose(order: Order) -> str:
    return f"{'image' if order.start_from else 'text'}_to_{order.medium}"


@lru_cache(maxsize=16)
def _read(path: Path, changed: int, *, needs_start_image: bool) -> Workflow:
    """A batch asks about thousands of orders. `changed` makes an edited file count as a new one."""
    return read_workflow(path, needs_start_image=needs_start_image)
