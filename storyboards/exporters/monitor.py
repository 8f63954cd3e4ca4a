"""How an exporter reports to whoever is waiting for it."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

_MAX_NAMED = 20


class Monitor(Protocol):
    """A job's `Run` is one. There, `check` and `progress` raise once the job is canceled."""

    def check(self) -> None: ...

    def progress(self, fraction: float) -> None: ...

    def warn(self, message: str) -> None: ...


class Unwatched:
    """Only collects the warnings."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def check(self) -> None:
        pass

    def progress(self, fraction: float) -> None:
        pass

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)


def tracked(items: Sequence[T], monitor: Monitor) -> Iterator[T]:
    for index, item in enumerate(items):
        monitor.progress(index / len(items))
        yield item


def warn_of(monitor: Monitor, problem: str, names: Sequence[str]) -> None:
    """One warning for all that share a problem, or a board with no renders would bring thousands."""
    if names:
        monitor.warn(f"{problem}: {listed(names)}.")


def listed(names: Sequence[str]) -> str:
    more = f", and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more
