"""Turns an order into one of four workflows and its values."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from uuid import UUID

from django.conf import settings

from media_jobs.backends.base import Backend, BackendError, Canceled, Control, Finding, Rendered, fit
from media_jobs.backends.comfyui.candidates import with_branches
from media_jobs.backends.comfyui.client import Client
from media_jobs.backends.comfyui.diagnosis import missing_on_server
from media_jobs.backends.comfyui.run import Run
from media_jobs.backends.comfyui.values import values_for
from media_jobs.backends.comfyui.workflow import BadWorkflow, Workflow, parse_workflow, read_workflow
from media_jobs.backends.endpoint import Endpoint
from media_jobs.backends.orders import Medium, Order

logger = logging.getLogger(__name__)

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
    ) -> None:
        """`workflows` maps some of `PURPOSES` to the operator's own files."""
        self.endpoint = Endpoint(url=url, key=key, prefix="SHOTLOCK_COMFYUI")
        self.models = {Medium.IMAGE: model, Medium.VIDEO: video_model}
        self.own = {purpose: Path(path).expanduser() for purpose, path in (workflows or {}).items() if path}
        self.megapixels, self.video_megapixels, self.max_frames = megapixels, video_megapixels, max_frames

    def default_size(self, medium: Medium, aspect: float) -> tuple[int, int]:
        if medium == Medium.VIDEO:
            return fit(aspect, pixels=int(self.video_megapixels * 1280 * 704), multiple=32)
        return fit(aspect, pixels=int(self.megapixels * 1024 * 1024), multiple=16)

    def setup_problem(self) -> str | None:
        return self.endpoint.problem

    def refusal(self, order: Order) -> str | None:
        if self.endpoint.problem:
            return self.endpoint.problem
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
        return None

    def render(self, order: Order, control: Control) -> Rendered:
        if reason := self.refusal(order):
            raise BackendError(f"On this worker, {reason}.", permanent=True)
        workflow = self._workflow_for(order)
        values = values_for(order, workflow, control, max_frames=self.max_frames)
        # A preset's workflow names its own model. The variable is for the back end's workflows.
        has_its_own = order.workflow and workflow.default("model")
        values["model"] = order.model or (None if has_its_own else self.models[order.medium]) or None
        try:
            return Run(Client(self.endpoint, control.check), workflow, values, order, control).result()
        except Canceled:
            try:
                self.stop(control.job_id)
            except BackendError as error:
                logger.warning("Could not stop the prompt of job %s: %s", control.job_id, error)
            raise

    def stop(self, job_id: UUID) -> None:
        if not self.endpoint.problem:
            Client(self.endpoint).stop(str(job_id))

    def _workflow_for(self, order: Order) -> Workflow:
        if order.workflow:
            starts = bool(order.start_from)
            workflow = parse_workflow(order.workflow, name=order.workflow_name, needs_start_image=starts)
        else:
            workflow = self._workflow(_purpose(order))
        return with_branches(workflow, order.count)

    def _workflow(self, purpose: str) -> Workflow:
        path = self.own.get(purpose, SHIPPED / f"{purpose}.json")
        try:
            changed = path.stat().st_mtime_ns
        except OSError:
            changed = 0
        return _read(path, changed, needs_start_image=purpose.startswith("image_"))

    def diagnose(self) -> list[Finding]:
        if self.endpoint.problem:
            return [
                Finding(
                    False, f"{self.endpoint.problem}.", "Set it, then restart the server and the workers."
                )
            ]
        client = Client(self.endpoint, timeout=10)
        try:
            findings = [Finding(True, f"ComfyUI {client.require_version()} answers at {self.endpoint.url}.")]
            return findings + [self._diagnose_workflow(client, purpose) for purpose in PURPOSES]
        except BackendError as error:
            return [Finding(False, str(error), "Start or update ComfyUI, or correct SHOTLOCK_COMFYUI_URL.")]

    def _diagnose_workflow(self, client: Client, purpose: str) -> Finding:
        variable, label = f"SHOTLOCK_COMFYUI_{purpose.upper()}", purpose.replace("_", " ").capitalize()
        try:
            workflow = self._workflow(purpose)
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


def _purpose(order: Order) -> str:
    return f"{'image' if order.start_from else 'text'}_to_{order.medium}"


@lru_cache(maxsize=16)
def _read(path: Path, changed: int, *, needs_start_image: bool) -> Workflow:
    """A batch asks about thousands of orders. `changed` makes an edited file count as a new one."""
    return read_workflow(path, needs_start_image=needs_start_image)
