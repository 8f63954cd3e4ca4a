"""How much guests may ask for. A name costs nothing, so requests are counted by address, and by link."""

import hashlib
import math
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models.functions import Now

from media_jobs.common.database import fetch
from media_jobs.common.errors import ShotlockError
from storyboards.models import GuestTally

COUNT_REQUEST = """
INSERT INTO storyboards_guesttally AS tally (key, requests, until) VALUES (%s, 1, statement_timestamp() + %s)
ON CONFLICT (key) DO UPDATE SET
    requests = CASE WHEN tally.until > statement_timestamp() THEN tally.requests + 1 ELSE 1 END,
    until = CASE WHEN tally.until > statement_timestamp() THEN tally.until ELSE excluded.until END
RETURNING requests, until - statement_timestamp()
"""


class TooFast(ShotlockError):
    code = "GUEST_RATE_LIMITED"


@dataclass(frozen=True)
class Rate:
    #: What is counted, in the plural.
    things: str
    #: From one address, through one link.
    a_minute: int
    #: Through one link from anywhere, for what is stored.
    a_day: int | None = None


ENTRIES = Rate("sign-ins", 30, 1000)
READS = Rate("requests", 300)
THUMBNAILS = Rate("thumbnails", 3000)
PICTURES = Rate("pictures", 600)
VIDEOS = Rate("videos", 20)
READINGS = Rate("readings", 1200)
TRACKS = Rate("tracks", 240)
COMMENTS = Rate("comments", 30, 2000)
VERDICTS = Rate("approvals and retakes", 120, 10_000)


def count_request(rate: Rate, *, link_id: UUID, address: str) -> None:
    """Call it outside the request's transaction, so that a request which is then refused still counts."""
    if wait := _over(rate.a_minute, timedelta(minutes=1), rate.things, link_id, address):
        raise TooFast(
            f"That is more than {rate.a_minute:,} {rate.things} in a minute. Try again in {wait} s.",
            retry_after=wait,
        )
    if rate.a_day and (wait := _over(rate.a_day, timedelta(days=1), rate.things, link_id)):
        raise TooFast(
            f"This link has had its {rate.a_day:,} {rate.things} for one day. "
            f"Try again in {math.ceil(wait / 3600)} h, or ask for another link.",
            retry_after=wait,
        )


def forget_old_counts() -> None:
    old = GuestTally.objects.filter(until__lt=Now())
    GuestTally.objects.filter(pk__in=old.select_for_update(skip_locked=True)).delete()


def _over(limit: int, window: timedelta, *key: object) -> int:
    """The seconds to wait, or 0."""
    [(requests, left)] = fetch(COUNT_REQUEST, [hashlib.sha256(ascii(key).encode()).hexdigest(), window])
    return max(1, math.ceil(left.total_seconds())) if requests > limit else 0
