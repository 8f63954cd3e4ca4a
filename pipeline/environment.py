"""Reads configuration from environment variables. Imports nothing from Django's settings."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    """A comma-separated list."""
    return [word.strip() for word in text(name, default).split(",") if word.strip()]


def flag(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def choice(name: str, *choices: str) -> str:
    """One of the choices, or blank."""
    if (value := text(name).lower()) not in {"", *choices}:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def number(name: str, default: float) -> float:
    """A number above zero."""
    value = text(name, str(default))
    with suppress(ValueError):
        if 0 < float(value) < float("inf"):
            return float(value)
    raise ImproperlyConfigured(f"{name} must be a number above zero, not {value!r}.")


def home() -> Path:
    """The folder for data, media and the secret key."""
    return Path(text("SHOTLOCK_HOME") or platformdirs.user_data_dir("shotlock")).expanduser().absolute()


def secret_key() -> str:
    """The operator's key, or else the one in the home folder, which the first process to start makes."""
    if key := text("SHOTLOCK_SECRET_KEY"):
        return key
    path = home() / "secret-key"
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.link(draft.name, path)  # Appears whole, and never replaces another process's key.
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Can't use {path.parent} as SHOTLOCK_HOME: {error.strerror}.") from error
