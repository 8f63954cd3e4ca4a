"""Deadlines use the database's clock, the only one that all machines share."""

from datetime import timedelta

from django.db.models import DurationField
from django.db.models.expressions import Combinable
from django.db.models.functions import Now

from media_jobs.prepared import param


def from_now(seconds: float) -> Combinable:
    return Now() + timedelta(seconds=seconds)


def from_now_by(number: int) -> Combinable:
    """For a prepared query, whose argument of this number is a `timedelta`."""
    return Now() + param(number, DurationField())


def ago(seconds: float) -> Combinable:
    return Now() - timedelta(seconds=seconds)
