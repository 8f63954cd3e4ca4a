"""How a back end tells the ledger which of its requests a server may bill for.

A back end that `itemises` calls these around each such request. Outside a metered call they do nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

#: A larger count is a server's mistake, and its cost would not fit the ledger.
MOST_TOKENS = 10**9
_CHAT_NAMES = {"prompt_tokens": "input_tokens", "completion_tokens": "output_tokens"}


@dataclass
class Bill:
    """What is known of the requests behind one call to a back end or the chat server."""

    #: Records the spending, or raises if a budget forbids it.
    authorize: Callable[[], None] = lambda: None
    #: How many pictures it asked for, or got. A video or a chat answer is one.
    results: int = 1
    sent: int = 0
    refused: int = 0
    served: int = 0
    usage: Counter[str] = field(default_factory=Counter)
    gpu_seconds: float | None = None

    @property
    def billable(self) -> int:
        """A result that was served but never sent is an earlier attempt's, which this one adopted."""
        return max(self.sent - self.refused, self.served)

    @property
    def in_doubt(self) -> bool:
        return self.billable > self.served


_bill: ContextVar[Bill | None] = ContextVar("bill", default=None)


@contextmanager
def billed_to(bill: Bill) -> Iterator[None]:
    token = _bill.set(bill)
    try:
        yield
    finally:
        _bill.reset(token)


def note_sending() -> None:
    """Call it just before the request, and let what it raises pass. From here on it counts as spent."""
    if bill := _bill.get():
        bill.authorize()
        bill.sent += 1


def note_refused() -> None:
    """The server surely did no work for the latest request."""
    if (bill := _bill.get()) and bill.refused < bill.sent:
        bill.refused += 1


def note_served(usage: Mapping[str, int] | None = None) -> None:
    """The server did the work, whether or not its result turns out to be usable."""
    if bill := _bill.get():
        bill.served += 1
        bill.usage.update(usage)


def usage_in(answer: Any) -> dict[str, int]:
    """The token counts in an OpenAI-style answer. Details get dotted names."""
    match answer:
        case {"usage": dict(usage)}:
            counts = {str(_CHAT_NAMES.get(name, name)): value for name, value in usage.items()}
        case _:
            return {}
    for group, details in usage.items():
        if isinstance(details, dict):
            counts |= {f"{group}.{name}": value for name, value in details.items()}
    return clean_usage(counts)


def clean_usage(counts: Mapping[str, Any]) -> dict[str, int]:
    """Only what is a plausible count under a plain name."""
    return {
        name: count
        for name, count in counts.items()
        if type(count) is int and 0 <= count <= MOST_TOKENS and name.isprintable() and len(name) <= 100
    }
