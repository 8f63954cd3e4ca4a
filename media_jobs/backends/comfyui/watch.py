"""What the pool is told of a prompt's life. A `Control` needn't have one: this one does nothing."""

from dataclasses import dataclass

from media_jobs.backends.base import Control


@dataclass(frozen=True)
class Spent:
    """A prompt's time on the GPU, by the server's own clock where that is known."""

    seconds: float | None = None
    #: How much of it came before the first sampler step began, if the steps were seen.
    before_sampling: float | None = None


class Watch:
    #: Whether the prompt goes ahead of those that wait on the server.
    urgent = False

    def preparing(self) -> None:
        """There is nothing to adopt, so a new prompt is about to be made. A failure may be the server's."""

    def sending(self) -> None:
        """From here on, the server may have a new prompt."""

    def adopted(self) -> None:
        """The server still has an earlier attempt's prompt, and this attempt follows that."""

    def started(self, model: str, seconds_ago: float = 0) -> None:
        """The prompt is on the GPU."""

    def ended(self, spent: Spent, *, succeeded: bool) -> None:
        """The prompt has run, to its end or to an error."""

    def stopping(self) -> None:
        """The job has been canceled, and its prompt is about to be interrupted."""

    def never_ran(self) -> None:
        """The prompt never started, and the server doesn't have it."""

    def forgotten(self) -> None:
        """The server took the prompt, and no longer knows it."""

    def lost_touch(self) -> None:
        """The error that follows is the server's doing, and not the prompt's."""

    def reason_to_leave(self, *, running: bool) -> str:
        """Why the job should stop waiting for this server. Blank if it should wait."""
        return ""


def watch_of(control: Control) -> Watch:
    watch = getattr(control, "watch", None)
    return watch if isinstance(watch, Watch) else Watch()
