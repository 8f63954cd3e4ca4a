"""PostgreSQL snapshots as cursors. A row is news if the transaction that wrote it isn't in the old one."""

import re
from dataclasses import dataclass
from typing import Self

from django.db.models import Q

from media_jobs.common.errors import Invalid

_XID = "[0-9]{1,18}"
_SNAPSHOT = re.compile(f"{_XID}:({_XID}):({_XID}(?:,{_XID})*)?")


@dataclass(frozen=True)
class Snapshot:
    text: str
    #: The transactions from this one on had not finished.
    horizon: int
    #: Nor had these earlier ones.
    running: list[int]

    @classmethod
    def parse(cls, text: str, *, name: str = "cursor") -> Self:
        if not (match := _SNAPSHOT.fullmatch(text)):
            raise Invalid(f"since: give the `{name}` of the answer before.")
        return cls(text, int(match[1]), [int(xid) for xid in match[2].split(",")] if match[2] else [])

    def news_until(self, now: "Snapshot") -> Q:
        """What lies past `now` comes next time. A restored backup's rows may lie there for years."""
        return Q(changed_in__gte=self.horizon, changed_in__lt=now.horizon) | Q(changed_in__in=self.running)
