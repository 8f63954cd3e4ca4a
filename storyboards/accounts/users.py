"""Users, tokens, and the way in for the first admin. There is no default password."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.urls import reverse
from rest_framework.authtoken.models import Token

from media_jobs.common.errors import Conflict, Invalid, NotFound
from media_jobs.events.actors import Actor, acting_as, attributed
from media_jobs.events.log import add_event

_WELCOME = signing.TimestampSigner(salt="storyboards.welcome")
_WELCOME_SECONDS = 24 * 3600


def find_user(username: str) -> User:
    try:
        return User.objects.get(username=_clean_username(username))
    except User.DoesNotExist:
        raise NotFound(f"There is no user called {username!r}.", code="USER_NOT_FOUND") from None


@attributed
@transaction.atomic
def ensure_user(*, username: str, admin: bool = False, actor: Actor = None) -> User:
    """Find the user, or create one with no password. The very first user is an admin."""
    username = _clean_username(username)
    lock_users()
    admin = admin or not User.objects.exists()
    user = User.objects.filter(username=username).first() or _add_user(username)
    if admin and not (user.is_staff and user.is_superuser):
        before = {"is_staff": user.is_staff, "is_superuser": user.is_superuser}
        note_account("user.edited", user, before=before, after=dict.fromkeys(before, True))
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
    return user


@attributed
@transaction.atomic
def issue_token(*, username: str, admin: bool = False, actor: Actor = None) -> str:
    """The user's API token. Asking again gives the same one."""
    user = ensure_user(username=username, admin=admin)
    token, is_new = Token.objects.get_or_create(user=user)
    if is_new:
        note_account("token.issued", user)
    return str(token.key)


@attributed
@transaction.atomic
def revoke_token(*, user: User, actor: Actor = None) -> None:
    if Token.objects.filter(user=user).delete()[0]:
        note_account("token.revoked", user)


@attributed
@transaction.atomic
def create_user(*, username: str, password: str, actor: Actor = None) -> User:
    """A new, ordinary account. Its name must differ from all others by more than case."""
    username = _clean_username(username)
    lock_users()
    if User.objects.filter(username__iexact=username).exists():
        raise Invalid(f"The username {username} is taken.")
    user = _add_user(username)
    set_password(user=user, password=password)
    return user


def first_admin_link() -> str | None:
    """While no admin can sign in, the path of a page that makes one. It works once, within a day."""
    return None if _an_admin_can_sign_in() else reverse("welcome", args=[_WELCOME.sign("admin")])


def check_first_admin_link(token: str) -> None:
    try:
        _WELCOME.unsign(token, max_age=_WELCOME_SECONDS)
    except signing.BadSignature:
        raise NotFound("This link is wrong or has expired. `shotlock serve` prints a new one.") from None
    if _an_admin_can_sign_in():
        raise Conflict("This link has been used. Sign in instead.")


@transaction.atomic
def create_first_admin(*, token: str, username: str, password: str) -> User:
    lock_users()
    check_first_admin_link(token)
    with acting_as(_clean_username(username)):
        user = ensure_user(username=username, admin=True)
        set_password(user=user, password=password)
    return user


@attributed
@transaction.atomic
def set_password(*, user: User, password: str, actor: Actor = None) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages), fields={"password": error.messages}) from None
    user.set_password(password)
    user.save(update_fields=["password"])
    note_account("user.password_set", user)


@contextmanager
def keeping_an_admin() -> Iterator[None]:
    """A transaction for changes to accounts. It is refused if it shuts the last admin out."""
    with transaction.atomic():
        lock_users()
        admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
        needed = [users for users in (admins, _with_a_password(admins)) if users.exists()]
        yield
        if not all(users.exists() for users in needed):
            raise Conflict("That would leave no admin who can sign in. Make someone else an admin first.")


def note_account(
    action: str,
    user: User,
    *,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
) -> None:
    """An account belongs to no series, so only admins see its events. Pass no password and no token."""
    add_event(action, before=before or {}, after={"username": user.username, **(after or {})})


def _add_user(username: str) -> User:
    user = User.objects.create_user(username)
    note_account("user.created", user)
    return user


def _an_admin_can_sign_in() -> bool:
    return _with_a_password(User.objects.filter(is_superuser=True, is_active=True)).exists()


def _with_a_password(users: QuerySet[User]) -> QuerySet[User]:
    return users.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def _clean_username(username: str) -> str:
    try:
        cleaned: str = User._meta.get_field("username").clean(User.normalize_username(username), None)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages), fields={"username": error.messages}) from None
    return cleaned


def lock_users() -> None:
    """There may be no row to lock yet, and two people must not both become the first."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('shotlock.users'))")
