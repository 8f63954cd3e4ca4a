"""Runs the `shotlock` command as a real process. The benchmarks hold the code, which both use."""

from benchmarks.processes import (
    ROOT,
    SHOTLOCK,
    Background,
    environment,
    is_alive,
    own_home,
    run_shotlock,
    wait_until,
)

__all__ = [
    "ROOT",
    "SHOTLOCK",
    "Background",
    "environment",
    "is_alive",
    "own_home",
    "run_shotlock",
    "wait_until",
]
