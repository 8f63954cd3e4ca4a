"""Deadlines use the database's clock, the only one that all machines share."""

from datetime import timedelta

from django.db.models.expressions import Combinable
from django.db.models.functions import Now


def from_now(seconds: float) -> Combinable:
    return Now() + timedelta(seconds=seconds)


def ago(seconds: float) -> Combinable:
    return Now() - timedelta(seconds=seconds)
