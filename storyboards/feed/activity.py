"""The log as a list that people read: a line for each transaction, and none for each render."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from media_jobs.models import Event
from media_jobs.models.events import ROUTINE


def headlines(events: QuerySet[Event]) -> QuerySet[Event]:
    """Newest first, the event that stands for each transaction.

    That is an import, a fit, or what took the rest along.
    """
    rows = events.exclude(ROUTINE).annotate(
        is_summary=Q(action__in=("issue.imported", "issue.fitted")),
        is_side_effect=Q(after__has_key="along_with"),
    )
    return rows.order_by("-transaction_at", "-is_summary", "is_side_effect", "pk").distinct("transaction_at")


def count_actions(
    events: QuerySet[Event], transactions: Collection[datetime]
) -> dict[datetime, dict[str, int]]:
    """How many events of each action these transactions have."""
    counts: dict[datetime, dict[str, int]] = defaultdict(dict)
    rows = events.exclude(ROUTINE).filter(transaction_at__in=transactions)
    for transaction_at, action, count in rows.values_list("transaction_at", "action").annotate(Count("pk")):
        counts[transaction_at][action] = count
    return counts
