"""The contract between the job runner and a back end."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Protocol
from uuid import UUID

from media_jobs.backends.orders import Medium, Order


class BackendError(Exception):
    """This attempt failed. The message is shown to users, so it is in plain words and holds no key.

    The job is tried again, with back-off, unless the failure is `permanent`.
    """

    def __init__(self, message: str, *, permanent: bool = False) -> None:
        super().__init__(message)
        self.permanent = permanent


class BackendUnavailable(BackendError):
    """The server is down or asks for a pause. That is no fault of the job, so it uses up no attempt.

    All of the back end's jobs wait, for `retry_after` seconds if the server named a time.
    """

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Interrupted(Exception):
    """The attempt is over, for a reason outside the back end. Let it pass."""


class Canceled(Interrupted):
    """Nobody wants the result. Stop the generator."""


class Released(Interrupted):
    """The job has left this worker, but is still wanted. Leave a remote run for the next one to adopt."""


class Control(Protocol):
    """A back end's view of the attempt that it is serving. Every method but `picture` is cheap."""

    @property
    def job_id(self) -> UUID:
        """The same for every attempt at a job."""

    @property
    def attempt(self) -> int:
        """Counts from 1."""

    def check(self) -> None:
        """Raise `Canceled` or `Released` if the work should stop. Call it several times a second."""

    def progress(self, fraction: float) -> None:
        """Report how much is done, from 0 to 1, and `check`."""

    def sleep(self, seconds: float) -> None:
        """Wait, but raise as `check` does the moment that the work should stop."""

    def warn(self, message: str) -> None:
        """Tell the user something about a result that is still usable."""

    def picture(self, slot: UUID) -> bytes | None:
        """The image file in a slot that the order names. `start_from` and `references` always have one."""


@dataclass(frozen=True)
class Rendered:
    """A PNG, JPEG, WebP, MP4, WebM or WAV file, and the model that made it."""

    data: bytes
    model: str
    #: For an order with a `count`, the pictures after the first, in the order of their seeds.
    further: tuple[bytes, ...] = ()
    #: What the server says that the call used. Prices apply to `input_tokens` and `output_tokens`.
    usage: Mapping[str, int] = field(default_factory=dict, hash=False)
    #: For audio, the second at which each of the order's lines starts and ends.
    lines: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Finding:
    """One line of `shotlock doctor`. Where something is wrong, `remedy` says how to mend it."""

    ok: bool
    message: str
    remedy: str = ""


@dataclass(frozen=True)
class Capacity:
    """What a back end can take, for one order, that keeps people and things looking the same."""

    references: int = 0
    #: The number by which the model knows the first of them. A start image may come before it.
    first_number: int = 1
    loras: bool = False


class Backend(ABC):
    """A generator. Each process makes one instance, from the options in `settings.SHOTLOCK_BACKENDS`.

    Web processes make one too, to call `refusal`, so leave heavy imports and connections to `render`.
    """

    media: ClassVar[frozenset[Medium]]
    #: Whether it can start from an image. Where it can't, one that is merely preferred is left out.
    takes_start_image: ClassVar[bool] = False
    #: Whether a video is cut from the reel's own pictures, rather than generated from the prompt.
    cuts_reels: ClassVar[bool] = False
    #: The largest `count` that `render` is given. For more candidates, it is called again.
    pictures_per_call: int = 1
    #: Whether it runs an order's `workflow`.
    takes_workflow: ClassVar[bool] = False
    #: Whether someone may send a bill for its work. Under a budget it then needs a price, if only 0.
    paid: ClassVar[bool] = True
    #: Whether it tells `billing` of each request. If not, each `render` counts as one.
    itemises: ClassVar[bool] = False

    def default_size(self, medium: Medium, aspect: float) -> tuple[int, int]:
        """The width and height to use, for a width-to-height ratio, when a request names none."""
        return fit(aspect, pixels=1024 * 576, multiple=16)

    def default_voices(self) -> list[str]:
        """For speech, those that characters get in turn. No network calls."""
        return []

    def voices(self) -> list[str]:
        """For speech, all that are worth offering. It may take other names too. No network calls."""
        return self.default_voices()

    def setup_problem(self) -> str | None:
        """Why this machine can serve no order at all, as a clause. Its workers then leave the queue alone."""
        return None

    def refusal(self, order: Order) -> str | None:
        """Why this back end can't serve the order, or None if it can. No network calls."""
        if order.medium not in self.media:
            return f"it makes no {Medium(order.medium).plural}"
        if order.start_from and not self.takes_start_image:
            return "it can't start from an image"
        return self.excess(order)

    def capacity(self, order: Order) -> Capacity:
        """What it could take beside this order's prompt and start image. No network calls."""
        return Capacity()

    def excess(self, order: Order) -> str | None:
        """The refusal of an order that was made for a larger `capacity`, under other settings."""
        if not (order.references or order.loras):
            return None
        capacity = self.capacity(order)
        if len(order.references) > capacity.references:
            return f"it takes {capacity.references} reference pictures, not {len(order.references)}"
        return "it takes no LoRA" if order.loras and not capacity.loras else None

    @abstractmethod
    def render(self, order: Order, control: Control) -> Rendered:
        """Make the file, or raise `BackendError`."""

    def stop(self, job_id: UUID) -> None:  # noqa: B027 - only remote generators outlive their worker
        """Stop whatever a dead worker left running for the job. Quick, and safe to repeat."""

    def diagnose(self) -> list[Finding]:
        """Check the set-up, for `shotlock doctor`. May use the network."""
        return []


def fit(aspect: float, *, pixels: int, multiple: int) -> tuple[int, int]:
    """A size of about that shape and area, whose sides are multiples of `multiple`."""
    height = (pixels / aspect) ** 0.5
    return round(height * aspect / multiple) * multiple, round(height / multiple) * multiple
