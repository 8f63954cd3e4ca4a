"""A command's progress, at a terminal or in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from storyboards.exporters.monitor import Unwatched


def redraw_interval() -> float:
    """Seconds between a bar's updates. A log file needs few."""
    return 0.1 if sys.stderr.isatty() else 10


class _Bar(Unwatched):
    def __init__(self, bar: "tqdm[Any]") -> None:
        super().__init__()
        self._bar = bar

    def progress(self, fraction: float) -> None:
        self._bar.update(int(100 * fraction) - self._bar.n)


@contextmanager
def progress_bar(title: str, *, quiet: bool) -> Iterator[Unwatched]:
    with tqdm(
        desc=title,
        total=100,
        bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
        mininterval=redraw_interval(),
        delay=0.5,
        disable=quiet,
    ) as bar:
        monitor = _Bar(bar)
        yield monitor
        monitor.progress(1)
