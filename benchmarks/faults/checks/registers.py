"""Whether each value that someone saw could have been the latest, given when each write began and ended."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

#: The value of a write whose result the client can't know, such as where a restored scene stands.
ANYTHING = object()


@dataclass(frozen=True)
class Write:
    value: object
    #: It took its place among the writes somewhere between these.
    start: float
    end: float
    #: From then on, no earlier write may be seen. Never, for a write in doubt.
    binding_from: float
    by: str


@dataclass(frozen=True)
class Read:
    value: object
    start: float
    end: float
    by: str


@dataclass
class Register:
    """What holds one value at a time: a field, a slot's current take, or the order of two scenes."""

    writes: list[Write] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)

    def begin_with(self, value: object) -> None:
        self.writes.append(Write(value, -math.inf, -math.inf, -math.inf, "the set-up"))

    def impossible_reads(self) -> Iterator[str]:
        by_value = defaultdict(list)
        for write in self.writes:
            by_value[write.value].append(write)
        binding = sorted(self.writes, key=lambda write: write.binding_from)
        latest = list(accumulate(binding, lambda one, other: max(one, other, key=lambda write: write.start)))
        for read in self.reads:
            # Of the writes that were binding when the read began, the one that began last.
            last = latest[bisect_left(binding, read.start, key=lambda write: write.binding_from) - 1]
            sources = [*by_value[read.value], *by_value[ANYTHING]]
            if not any(write.start <= read.end and write.end >= last.start for write in sources):
                yield f"{read.by} saw {read.value!r}, after {last.by} had written {last.value!r}"
