"""Filling in a series' characters and places from a script."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from storyboards.importers.screenplay import Screenplay
from storyboards.importers.sluglines import place_name
from storyboards.models import Character, Place
from storyboards.prompts.bible import Bible, words
from storyboards.records.bare_names import add_bare


def add_names(*, series_id: UUID, characters: Iterable[str], sluglines: Iterable[str]) -> None:
    """Add those that the series doesn't know by name or alias. One that was deleted stays deleted."""
    add_bare(Character, series_id, characters)
    add_bare(Place, series_id, map(place_name, set(sluglines)))


def with_current_names(screenplay: Screenplay, bible: Bible) -> Screenplay:
    """The script with its casts as the board has them, where a character has been renamed since."""
    if not any(entry.former_names for entry in bible.characters):
        return screenplay

    def current(name: str) -> str:
        entry = bible.character(name)
        return name if words(name) in map(words, (entry.name, *entry.aliases)) else entry.name

    def renamed(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(current, names)))

    scenes = (
        replace(
            scene,
            characters=renamed(scene.characters),
            shots=tuple(replace(shot, characters=renamed(shot.characters)) for shot in scene.shots),
        )
        for scene in screenplay.scenes
    )
    return replace(screenplay, scenes=tuple(scenes))
