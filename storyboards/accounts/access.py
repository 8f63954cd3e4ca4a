"""Who may reach what. An admin reaches every series; anyone else, those of which they are a member."""

from typing import Any, TypeVar
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Model, QuerySet

from media_jobs.common.database import fetch
from media_jobs.common.errors import NotFound, ShotlockError
from storyboards.models import Member, Record, Role
from storyboards.records.lookups import not_found

M = TypeVar("M", bound=Model)
AnyUser = User | AnonymousUser

# Every request for a render asks this. A slot knows its series, wherever its record is in the tree.
ROLE_BY_SLOT = """
SELECT member.role FROM storyboards_member member
JOIN media_jobs_slot slot ON slot.series_key = member.series_id
WHERE member.user_id = %s AND slot.target_key = %s AND slot.role = %s
"""


class Forbidden(ShotlockError):
    code = "PERMISSION_DENIED"


def visible(user: AnyUser, rows: QuerySet[M], series_path: str | None = None) -> QuerySet[M]:
    """Narrow rows to the user's series. Records know their own `series_path`."""
    if user.is_superuser:
        return rows
    path = series_path or getattr(rows.model, "series_path", "series_key")
    return rows.filter(**{f"{path}__in": _memberships(user).values("series")})


def role_in(user: AnyUser, series_id: UUID) -> Role | None:
    if user.is_superuser:
        return Role.OWNER
    role = _memberships(user).filter(series=series_id).values_list("role", flat=True).first()
    return Role(role) if role else None


def authorize(user: AnyUser, model: type[Record], record_id: UUID, role: Role) -> None:
    """To someone outside its series, a record doesn't exist."""
    if user.is_superuser:
        return
    if model.slot_fields:
        slot_role = model.role(model.slot_fields[0])
        held = [name for (name,) in fetch(ROLE_BY_SLOT, [user.pk, record_id, slot_role])]
    else:
        series = model.objects.filter(pk=record_id).values(model.series_path)
        held = list(_memberships(user).filter(series__in=series).values_list("role", flat=True))
    _require(Role(held[0]) if held else None, role, not_found(model, record_id))


def authorize_series(user: AnyUser, series_id: UUID, role: Role, *, missing: NotFound) -> None:
    """The same for a job, take or slot, which carries its series' id."""
    _require(role_in(user, series_id), role, missing)


def _require(held: Role | None, needed: Role, missing: NotFound) -> None:
    if held is None:
        raise missing
    if Role.values.index(held) < Role.values.index(needed):
        raise Forbidden(f"Only an {needed} of this series may do that. Your role is {held}.")


def _memberships(user: Any) -> QuerySet[Member]:
    return Member.objects.filter(user=user.pk) if user.is_authenticated else Member.objects.none()
