"""Limits guesses at passwords. As the authentication back end, it covers admin's sign-in too."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import F
from django.db.models.functions import Now
from django.http import HttpRequest

from storyboards.models import SignInTally

T = TypeVar("T")

WINDOW_MINUTES = 15
#: Wrong passwords for one username. The second is higher, so that one stranger can't lock its user out.
TRIES_FROM_ONE_ADDRESS = 10
TRIES_FROM_ANYWHERE = 100


class ThrottledBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Any:
        """Django's sign-in forms show the ValidationError as their own."""
        address = request.META.get("REMOTE_ADDR", "") if request else ""
        # Guesses count against one password, so a new one lifts the lockout, however it was set.
        stored = User.objects.filter(username=username).values_list("password", flat=True).first()
        check = partial(super().authenticate, request, username, password, **kwargs)
        return try_password(check, address=address, of=(username, stored))


def try_password(check: Callable[[], T], *, address: str, of: tuple[str | None, ...]) -> T:
    """Run the check, unless too many have failed. `of` says whose password it is."""
    here, anywhere = _key(address, *of), _key(*of)
    SignInTally.objects.filter(since__lt=Now() - timedelta(minutes=WINDOW_MINUTES)).delete()
    # A try is counted before the slow hash, so that parallel guesses can't slip past the limit.
    if not (_count(here, TRIES_FROM_ONE_ADDRESS) and _count(anywhere, TRIES_FROM_ANYWHERE)):
        raise ValidationError(
            f"Too many wrong passwords. Wait {WINDOW_MINUTES} minutes, then try again.", code="throttled"
        )
    if result := check():
        SignInTally.objects.filter(key=here).delete()
        SignInTally.objects.filter(key=anywhere, tries__gt=0).update(tries=F("tries") - 1)
    return result


def _count(key: str, limit: int) -> bool:
    SignInTally.objects.bulk_create([SignInTally(key=key)], ignore_conflicts=True)
    return bool(SignInTally.objects.filter(key=key, tries__lt=limit).update(tries=F("tries") + 1))


def _key(*parts: str | None) -> str:
    """A digest, since people do type their password into the username box."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
