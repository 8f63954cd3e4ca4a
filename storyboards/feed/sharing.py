"""Lets the pages that ask one web process about the same news share one check of its takes.

Findings are kept under the transactions that called for them, and are made after those have committed. So
they are newer than the cursor of any page that has those transactions in its news, and whatever has outdated
them since is in that news too, or in the page's next.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from storyboards.feed.reach import EVERYTHING, reach_of
from storyboards.feed.staleness import Findings, judge, judge_reached

#: Every open page has asked within two seconds, so only the latest few are ever wanted again.
_KEPT = 16
_looking = Lock()


class Cause(NamedTuple):
    """A page's news, as far as it can make takes stale."""

    news: Q
    #: The issue's contents that have changed, or whose slots have.
    touched: frozenset[UUID]
    #: The transactions that wrote any record or slot in it.
    writers: frozenset[int]
    #: Those that wrote a record from outside the issue's contents, such as a character.
    outside: frozenset[int]
    #: Those that changed the series' reference pictures.
    pictures: frozenset[int] = frozenset()


def judge_news(cause: Cause, *, series_id: UUID, issue_id: UUID | None) -> Findings:
    """Changes outside the contents are judged apart, so a batch that is landing doesn't stop the sharing."""
    wide, found = cause.outside | cause.pictures, Findings({}, {})
    if wide and not issue_id:  # A series has few takes of its own.
        return judge(series_id=series_id, issue_id=None, touched=None)
    if wide and issue_id:
        ids = {"series_id": series_id, "issue_id": issue_id}
        if reach := EVERYTHING if cause.pictures else reach_of(cause.news, cause.outside, **ids):
            found = shared((issue_id, wide, reach), partial(judge_reached, reach=reach, **ids))
    if not cause.touched:
        return found
    newer = shared(
        (issue_id, cause.writers | wide, cause.touched),
        partial(judge, series_id=series_id, issue_id=issue_id, touched=cause.touched),
    )
    standings = {key: each for key, each in found.standings.items() if str(key) not in newer.stale}
    return Findings(found.stale | newer.stale, standings | newer.standings)


def shared(key: Hashable, work: Callable[[], Findings]) -> Findings:
    """Whoever asks while the work runs waits for it. An error is not kept, so the next one tries again."""
    with _looking:
        working, results = _place_of(key)
    with working:
        if not results:
            results.append(work())
        return results[0]


@lru_cache(maxsize=_KEPT)
def _place_of(key: Hashable) -> tuple[Lock, list[Findings]]:
    return Lock(), []
