"""Who is making the change at hand.

A request names its user once, so no service that it reaches, however deep, can leave them out of the log.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.base_user import AbstractBaseUser

#: A user, or a name for the log. None leaves it to whoever is acting already.
Actor = AbstractBaseUser | str | None

F = TypeVar("F", bound=Callable[..., Any])

_name: ContextVar[Callable[[], str]] = ContextVar("actor", default=lambda: "")


def actor_name() -> str:
    """Blank for Shotlock itself: a worker, the sweeper or a command."""
    return _name.get()()


@contextmanager
def acting_as(actor: Actor | Callable[[], str]) -> Iterator[None]:
    """A function is asked for the name only when an event needs it."""
    if actor is None:
        yield
        return
    name = actor.get_username() if isinstance(actor, AbstractBaseUser) else actor
    token = _name.set(name if callable(name) else lambda: name)
    try:
        yield
    finally:
        _name.reset(token)


def attributed(service: F) -> F:
    """Put all that a service changes down to its `actor` argument, which must be keyword-only."""

    @wraps(service)
    def call(*args: Any, **kwargs: Any) -> Any:
        with acting_as(kwargs.get("actor")):
            return service(*args, **kwargs)

    return cast(F, call)
