"""Reads objects that were stored unchecked. Whatever doesn't fit a field is kept as it was."""

import json
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from typing import Any, TypeVar

T = TypeVar("T")
#: Is told each repair, in a sentence.
Tell = Callable[[str], None]

LINE = 500
TEXT = 100_000
#: Holds, by their place, the entries of a list that were not objects.
LEFT_OUT = "leftOut"


class Entry:
    """One old object. A key that becomes a field unaltered is taken out, and `rest` is what remains."""

    def __init__(self, data: dict[str, Any], where: str, tell: Tell) -> None:
        self.rest = dict(data)
        self.where = where
        self.tell = tell

    def repaired(self, key: str, problem: str) -> None:
        self.tell(f"{self.where}: {key} {problem}. The original is kept.".removeprefix(": "))

    def take(self, key: str, default: T, fit: Callable[[Any], tuple[T, str]]) -> T:
        """`fit` gives the value for the field, and how it had to be altered, if at all."""
        if self.rest.get(key) in (None, ""):
            self.rest.pop(key, None)
            return default
        value, problem = fit(self.rest[key])
        if problem:
            self.repaired(key, problem)
        else:
            del self.rest[key]
        return value

    def text(self, key: str, limit: int = TEXT) -> str:
        return self.take(key, "", lambda value: fit_text(value, limit))

    def choice(self, key: str, choices: Collection[str]) -> str:
        def fit(value: Any) -> tuple[str, str]:
            known = isinstance(value, str) and value in choices
            return (value, "") if known else ("", "is not a known value, and is left blank")

        return self.take(key, "", fit)

    def whole_number(self, key: str, default: T, highest: int = 2**31 - 1) -> int | T:
        def fit(value: Any) -> tuple[int | T, str]:
            number = as_number(value)
            if number is not None and 0 <= number <= highest and number == int(number):
                return int(number), ""
            return default, f"is not a whole number from 0 to {highest:,}"

        fallback: int | T = default
        return self.take(key, fallback, fit)

    def moment(self, key: str) -> datetime | None:
        def fit(value: Any) -> tuple[datetime | None, str]:
            moment = as_moment(value)
            return moment, "" if moment else "is not a time"

        return self.take(key, None, fit)

    def flag(self, key: str) -> bool:
        def fit(value: Any) -> tuple[bool, str]:
            return (value, "") if isinstance(value, bool) else (False, "is not true or false")

        return self.take(key, False, fit)

    def names(self, key: str) -> list[str]:
        def fit(value: Any) -> tuple[list[str], str]:
            given = value if isinstance(value, list) else [value]
            names = [name[:LINE] for name in given if isinstance(name, str) and name.strip()]
            return names, "" if names == value else "is not a list of names"

        return self.take(key, [], fit)

    def array(self, key: str) -> list[Any]:
        """A list of objects. Other entries stay in it, as they use up an index, and are noted in `rest`."""
        value = self.rest.pop(key, None)
        if isinstance(value, list):
            for index, entry in enumerate(value):
                if not isinstance(entry, dict):
                    self.leave_out(f"{key}[{index}]", entry, "an object")
            return value
        if value is not None:
            self.leave_out(key, value, "a list")
        return []

    def member(self, key: str) -> dict[str, Any] | None:
        value = self.rest.pop(key, None)
        if value is None or isinstance(value, dict):
            return value
        self.leave_out(key, value, "an object")
        return None

    def leave_out(self, place: str, value: Any, wanted: str) -> None:
        earlier = self.rest.get(LEFT_OUT, {})
        self.rest[LEFT_OUT] = {**(earlier if isinstance(earlier, dict) else {"": earlier}), place: value}
        self.repaired(place, f"is not {wanted}, and is left out")


def fit_text(value: Any, limit: int) -> tuple[str, str]:
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)[:limit], "is not text"
    return value[:limit], f"is cut to {limit:,} characters" if len(value) > limit else ""


def as_number(value: Any) -> float | None:
    """Also from digits in quotes, as a form field saves them."""
    if isinstance(value, str) and value.isascii() and value.strip().replace(".", "", 1).isdigit():
        return float(value)
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def as_moment(value: Any) -> datetime | None:
    try:
        moment = datetime.fromisoformat(value)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (TypeError, ValueError, OverflowError):
        return None
