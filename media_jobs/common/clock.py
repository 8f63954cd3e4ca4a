"""Deadlines use the database's clock, the only one that all machines share."""

from datetime import timedelta

from django.db.models import DurationField
from django.db.models.expressions import Combinable, RawSQL
from django.db.models.functions import Now
from typing_extensions import deprecated


def from_now(seconds: float) -> Combinable:
    return Now() + timedelta(seconds=seconds)


@deprecated("It serves only media_jobs.prepared. Use from_now.")
def from_now_by(number: int) -> Combinable:
    """For a prepared query, whose argument of this number is a `timedelta`."""
    return Now() + RawSQL(f"${number}", (), DurationField())


def ago(seconds: float) -> Combinable:
    return Now() - timedelta(seconds=seconds)
