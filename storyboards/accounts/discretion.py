"""Keeps generators' addresses from viewers, who may be clients."""

import re
from functools import cached_property
from uuid import UUID

from django.contrib.auth.models import User

from storyboards.models import Member, Role

_ADDRESS = re.compile(r"""\bhttps?://[^\s"']*[^\s"'.,:;)]""")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("[server]", text)


class Discretion:
    """Errors and warnings as one user may read them. It costs one query, and only if one has an address."""

    def __init__(self, user: User) -> None:
        self.user = user

    def __call__(self, text: str, series_id: UUID | None = None) -> str:
        """A text about no series in particular is whole for an editor of any."""
        if self.user.is_superuser or not _ADDRESS.search(text):
            return text
        edits = series_id in self._edited if series_id else bool(self._edited)
        return text if edits else without_addresses(text)

    @cached_property
    def _edited(self) -> set[UUID]:
        memberships = Member.objects.filter(user=self.user.pk).exclude(role=Role.VIEWER)
        return set(memberships.values_list("series", flat=True))
