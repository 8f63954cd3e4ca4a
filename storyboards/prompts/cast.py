"""Who is in a picture. It is read from a record's links, and never from its text."""

from collections.abc import Iterable

from storyboards.models import Page, Peopled, Scene, Shot
from storyboards.prompts.bible import Bible, Entry


def cast_of(target: Peopled | Page, bible: Bible, *, with_shots: bool = False) -> list[Entry]:
    """The characters seen, the most important first. A scene's video is `with_shots`."""
    if isinstance(target, Shot):
        return list(_listed(target, bible))
    records: list[Peopled] = list(target.live_panels) if isinstance(target, Page) else [target]
    if with_shots and isinstance(target, Scene):
        records += target.live_shots
    return distinct(entry for record in records for entry in _listed(record, bible))


def listed_names(record: Peopled, bible: Bible) -> tuple[str, ...]:
    """One name for each of them, spelled as the record lists it."""
    return tuple(_listed(record, bible).values())


def distinct(entries: Iterable[Entry]) -> list[Entry]:
    return list(dict.fromkeys(entries))


def _listed(record: Peopled, bible: Bible) -> dict[Entry, str]:
    names: dict[Entry, str] = {}
    for source in _sources(record):
        for name in source.characters:
            names.setdefault(bible.linked(name, source.character_ids), name)
    return names


def _sources(record: Peopled) -> Iterable[Peopled]:
    """A blank shot borrows its scene's cast, as it does the description. A blank scene borrows its shots'."""
    if record.cast_guessed and record.is_blank:
        if isinstance(record, Shot):
            return [record.scene]
        if isinstance(record, Scene):
            return record.live_shots
    return [record]
