"""The limits on lists. A list is counted before any of its entries is looked at, so a refusal is quick."""

from collections.abc import Sized

from django.core.exceptions import ValidationError

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.models import Record

#: The fields of records that hold a list.
LIST_FIELDS = {
    "characters": limits.NAMES_PER_LIST,
    "aliases": limits.NAMES_PER_LIST,
    "dialogue": limits.SPEECHES_PER_LIST,
    "props": limits.PROPS_PER_LIST,
    "scenes": limits.SCENES_PER_COSTUME,
}


def room_in(record: Record | None, name: str) -> int:
    """How long that list may be. One that is stored, or that a draft gave, may stay as long as it is."""
    drafted = getattr(record, "script", {}).get(name), getattr(record, "conflicts", {}).get(name)
    known = (entries for entries in (getattr(record, name, None), *drafted) if isinstance(entries, list))
    return max([LIST_FIELDS[name], *map(len, known)])


def too_long(count: int, most: int) -> str:
    return f"This list has {count:,} entries, and the limit is {most:,}."


def validate_length(entries: Sized, most: int) -> None:
    """For forms and serializers, which name the field themselves."""
    if len(entries) > most:
        raise ValidationError(too_long(len(entries), most), code="max_length")


def check_length(name: str, entries: Sized, most: int) -> None:
    if len(entries) > most:
        message = too_long(len(entries), most)
        raise Invalid(f"{name}: {message}", fields={name: [message]})
