"""Filling in a series' characters and places from a script."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from uuid import UUID

from storyboards import limits
from storyboards.importers.screenplay import Screenplay
from storyboards.importers.sluglines import place_name
from storyboards.models import Canon, Character, Place
from storyboards.prompts.bible import Bible, words
from storyboards.records import history


def add_names(*, series_id: UUID, characters: Iterable[str], sluglines: Iterable[str]) -> None:
    """Add those that the series doesn't know by name or alias. One that was deleted stays deleted."""
    _add(Character, series_id, characters)
    _add(Place, series_id, map(place_name, set(sluglines)))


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


def _add(model: type[Canon], series_id: UUID, names: Iterable[str]) -> None:
    lists = ("aliases", "former_names") if model is Character else ("aliases",)
    rows = model.objects.filter(series=series_id).values_list("name", *lists)
    known = {words(spelling) for name, *others in rows for spelling in chain([name], *others)}
    new = {words(name): name for name in sorted(set(names), reverse=True) if len(name) <= limits.LINE_LENGTH}
    # In sorted order, so that two imports which add the same names can't deadlock.
    entries = [model(series_id=series_id, name=new[key]) for key in sorted(new.keys() - known - {()})]
    model.objects.bulk_create(entries, ignore_conflicts=True, batch_size=500)
    history.note_created(entries)  # It skips any that another import has added first.
