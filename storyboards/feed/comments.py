"""The feed's news of comments. It carries only counts: a page fetches the one thread that it shows."""

from typing import Any

from django.db.models import Count, Q


def open_counts(comments: Any, news: Q | None) -> dict[str, int]:
    """Open threads by target: for each whose comments have changed, or with no `news`, each that has any."""
    counts: dict[object, int] = {}
    if news is not None:
        counts = dict.fromkeys(comments.filter(news).values_list("slot__target_key", flat=True), 0)
        comments = comments.filter(slot__target_key__in=list(counts))
    counts |= dict(comments.open().values_list("slot__target_key").annotate(Count("pk")))
    return {str(target): count for target, count in counts.items()}
