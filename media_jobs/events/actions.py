"""The name of every action in the log, so that a webhook can't subscribe to a typo.

A test holds this list to the table in docs/events.md.
"""

from fnmatch import fnmatchcase

_actions: set[str] = set()


def declare(kind: str, *verbs: str) -> None:
    _actions.update(f"{kind}.{verb}" for verb in verbs)


def known_actions() -> list[str]:
    return sorted(_actions)


def is_known(pattern: str) -> bool:
    """Whether it is an action, `KIND.*` for a kind that has any, or `*`."""
    return pattern == "*" or any(pattern in (name, f"{name.partition('.')[0]}.*") for name in _actions)


def matches(action: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(action, pattern) for pattern in patterns)


declare("job", "queued", "completed", "failed", "canceled", "imported", "dismissed")
declare("batch", "created", "canceled", "retried", "finished")
declare("take", "landed", "uploaded", "picked", "reused", "imported", "purged")
declare("preset", "created", "edited", "deleted")
declare("server", "joined", "down", "up", "drained", "resumed", "removed")
declare("webhook", "created", "edited", "deleted", "switched_off")
declare("budget", "set", "nearly_spent")
declare("price", "set")
declare("log", "trimmed")
