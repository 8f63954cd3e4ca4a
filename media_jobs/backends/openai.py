"""Images from a server that speaks OpenAI's Images API."""

import math
import re
from base64 import b64decode
from collections.abc import Sequence
from typing import Any

from django.conf import settings

from media_jobs.backends.base import Backend, BackendError, Capacity, Control, Finding, Rendered, fit
from media_jobs.backends.billing import usage_in
from media_jobs.backends.openai_dialects import DIALECTS
from media_jobs.backends.openai_protocol import OpenAIStyleServer, Rejected
from media_jobs.backends.orders import Medium, Order
from media_jobs.backends.start_image import as_png, reference_images, start_image
from media_jobs.backends.transport import call, too_large

#: Room for the JSON around the picture.
ENVELOPE_BYTES = 256 * 1024
#: The largest `n` that OpenAI takes.
MOST_PICTURES = 10

#: The sizes that OpenAI's models take: at most this long or this narrow, with an area in this range.
LONGEST_SIDE = 3840
WIDEST_SHAPE = 3
PIXELS = range(655_360, 8_294_400 + 1)


class OpenAIBackend(Backend):
    """Makes images from text. OpenAI's protocol has no seed, so only a local server can repeat a take."""

    media = frozenset({Medium.IMAGE})
    itemises = True

    def __init__(
        self,
        *,
        url: str = "",
        key: str = "",
        model: str = "",
        sizes: Sequence[tuple[int, int]] = (),
        any_size: bool = True,
        dialect: str = "openai",
        quality: str = "",
        response_format: str = "",
        timeout: float = 600,
        references: int | None = None,
    ) -> None:
        """`sizes` are the only ones that the model takes. With none, it takes `any_size`, or OpenAI's."""
        self.server = OpenAIStyleServer(url=url, key=key, prefix="SHOTLOCK_OPENAI", timeout=timeout)
        self.model = model
        self.sizes, self.any_size = list(sizes), any_size
        self.dialect = DIALECTS[dialect]
        self.pictures_per_call = 1 if self.dialect.takes_seed else MOST_PICTURES
        self.references = self.dialect.references if references is None else references
        extras = {"quality": quality, "response_format": response_format}
        self.extras = {name: value for name, value in extras.items() if value}

    def default_size(self, medium: Medium, aspect: float) -> tuple[int, int]:
        if self.sizes:
            return min(self.sizes, key=lambda size: abs(math.log(size[0] / size[1] / aspect)))
        return fit(aspect, pixels=1280 * 720, multiple=16) if self.any_size else _openai_size(aspect)

    def setup_problem(self) -> str | None:
        return self.server.endpoint.problem

    def refusal(self, order: Order) -> str | None:
        if reason := super().refusal(order) or self.server.problem(order.model or self.model):
            return reason
        if self.sizes and (order.width, order.height) not in self.sizes:
            sizes = ", ".join(f"{width}x{height}" for width, height in self.sizes)
            return f"{order.width}x{order.height} is not in SHOTLOCK_OPENAI_SIZES ({sizes})"
        if not (self.sizes or self.any_size or _openai_takes(order.width, order.height)):
            return (
                f"OpenAI's models don't take {order.width}x{order.height}. Sides must be multiples of 16 "
                f"up to {LONGEST_SIDE}, within {WIDEST_SHAPE}:1, and make {PIXELS[0]:,} to {PIXELS[-1]:,} "
                "pixels. For another model, set SHOTLOCK_OPENAI_SIZES"
            )
        return None

    def render(self, order: Order, control: Control) -> Rendered:
        model = order.model or self.model
        fields = {"model": model, "size": f"{order.width}x{order.height}", "n": order.count}
        limit = order.count * (settings.SHOTLOCK_MAX_FILE_BYTES * 4 // 3 + ENVELOPE_BYTES)
        try:
            answer = self._ask(order, control, fields | self.dialect.fields(order) | self.extras, limit)
        except Rejected as error:
            # Some models make one picture a call. A refusal costs nothing.
            if order.count > 1 and (error.param == "n" or re.search(r"\bn\b", str(error))):
                return self.render(order.singles()[0], control)
            if error.param != "size":
                raise
            remedy = "List the sizes that this model takes in SHOTLOCK_OPENAI_SIZES."
            raise Rejected(f"{str(error).rstrip('.')}. {remedy}", status=error.status, param="size") from None
        if dropped := [name for name in self.dialect.lacks if getattr(order, name) is not None]:
            control.warn(f"This server takes no {' or '.join(dropped)}, so its own was used.")
        first, *further = self._pictures_in(answer, order.count, control)
        return Rendered(first, model, further=tuple(further), usage=usage_in(answer))

    def _ask(self, order: Order, control: Control, fields: dict[str, Any], limit: int) -> Any:
        return self.server.post("images/generations", control, json=fields, limit=limit)

    def _pictures_in(self, answer: Any, count: int, control: Control) -> list[bytes]:
        """At least one. All are paid for, so one that is bad doesn't spoil the others."""
        listed = answer.get("data") if isinstance(answer, dict) else None
        pictures, errors = [], []
        for item in listed[:count] if listed and isinstance(listed, list) else [None]:
            try:
                if len(data := self._picture_in(item, control)) > settings.SHOTLOCK_MAX_FILE_BYTES:
                    raise too_large(self.server.endpoint)
                pictures.append(data)
            except BackendError as error:
                errors.append(error)
                pictures.append(b"")  # It counts as unusable, and is not asked for again.
        if len(errors) == len(pictures):
            raise errors[0]
        return pictures

    def _picture_in(self, item: Any, control: Control) -> bytes:
        url = self.server.endpoint.url
        match item:
            case {"b64_json": str(encoded)} if encoded:
                try:
                    return b64decode(encoded)
                except ValueError:
                    raise BackendError(f"{url} sent an image that isn't valid base64.") from None
            case {"url": str(link)}:
                return self._download(link, control)
        raise BackendError(f"{url} reported success but sent no image.")

    def _download(self, link: str, control: Control) -> bytes:
        """Only from the server itself: a worker can reach hosts that the server has no business naming."""
        endpoint = self.server.endpoint
        if not endpoint.owns(link):
            raise BackendError(
                f"{endpoint.url} sent a link to another host, which Shotlock doesn't follow. "
                "Set SHOTLOCK_OPENAI_RESPONSE_FORMAT=b64_json.",
                permanent=True,
            )
        limit = settings.SHOTLOCK_MAX_FILE_BYTES
        reply = call(endpoint, "GET", link, timeout=self.server.timeout, check=control.check, limit=limit)
        if not reply.ok:
            raise BackendError(f"{endpoint.url} answered {reply.status} for the image that it had made.")
        return reply.body

    def diagnose(self) -> list[Finding]:
        findings = self.server.diagnose(self.model)
        maybe_local = not self.server.endpoint.url.startswith("https://api.openai.com/")
        if maybe_local and self.dialect is DIALECTS["openai"] and all(finding.ok for finding in findings):
            advice = "For LocalAI, stable-diffusion.cpp or vLLM-Omni, set SHOTLOCK_OPENAI_DIALECT."
            findings.append(Finding(True, "It is sent no seed, and no separate negative prompt.", advice))
        return findings


class OpenAIEditingBackend(OpenAIBackend):
    """For servers that also take a start image and references, which most do at `images/edits`."""

    takes_start_image = True

    def capacity(self, order: Order) -> Capacity:
        taken = int(bool(order.start_from) and self.dialect.counts_start)
        return Capacity(references=max(self.references - taken, 0), first_number=1 + taken)

    def _ask(self, order: Order, control: Control, fields: dict[str, Any], limit: int) -> Any:
        pngs = {}
        if start := start_image(order, control):
            png = as_png(start)
            if inline := self.dialect.start_fields(png):
                fields = fields | inline
            else:
                pngs["start.png"] = png
        references = [as_png(picture) for picture in reference_images(order, control)]
        if references and (inline := self.dialect.reference_fields(references)):
            fields = fields | inline
        else:
            pngs |= {f"reference{number}.png": png for number, png in enumerate(references, start=1)}
        if not pngs:
            return super()._ask(order, control, fields, limit)
        part = "image[]" if references else "image"
        files = [(part, (name, png, "image/png")) for name, png in pngs.items()]
        try:
            return self.server.post("images/edits", control, data=fields, files=files, limit=limit)
        except Rejected as error:
            if error.status not in {404, 405}:
                raise
            remedy = "If this server can't start from an image, set SHOTLOCK_OPENAI_EDITS=false."
            raise BackendError(f"{error}. {remedy}", permanent=True) from None


def _openai_size(aspect: float) -> tuple[int, int]:
    """The largest size of that shape within the standard 1536x1024 or 1024x1536."""
    shape = min(max(aspect, 1 / aspect), WIDEST_SHAPE)
    long, short = (round(side / 16) * 16 for side in (min(1536, 1024 * shape), min(1024, 1536 / shape)))
    return (long, short) if aspect >= 1 else (short, long)


def _openai_takes(width: int, height: int) -> bool:
    short, long = sorted((width, height))
    in_range = long <= min(LONGEST_SIDE, short * WIDEST_SHAPE) and width * height in PIXELS
    return in_range and width % 16 == height % 16 == 0
