"""What stored rows can show of invariant 9."""

from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Subquery

from media_jobs.common.database import fetch
from media_jobs.models import Attempt, Charge, Kind

TOTALS_OUT_OF_STEP = """
SELECT series_key, month FROM (
    SELECT series_key, month, cost FROM media_jobs_monthlytotal
    UNION ALL
    SELECT series_key, date_trunc('month', at AT TIME ZONE 'UTC')::date, -cost FROM media_jobs_charge
) AS both_sides
GROUP BY series_key, month HAVING sum(cost) <> 0
"""


def totals_out_of_step() -> list[tuple[UUID, date]]:
    return [(series_key, month) for series_key, month in fetch(TOTALS_OUT_OF_STEP, [])]


def attempts_with_no_row() -> QuerySet[Any]:
    """Those from before the ledger began have none."""
    first = Charge.objects.exclude(attempt=None).order_by("attempt").values("attempt")[:1]
    return Attempt.objects.filter(pk__gt=Subquery(first), charge=None).exclude(job__kind=Kind.EXPORT)
