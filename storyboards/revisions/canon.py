"""Filling in a series' characters and places from a script."""

from collections.abc import Iterable
from uuid import UUID

from storyboards import limits
from storyboards.importers.sluglines import place_name
from storyboards.models import Canon, Character, Place
from storyboards.prompts.bible import words
from storyboards.records import history


def add_names(*, series_id: UUID, characters: Iterable[str], sluglines: Iterable[str]) -> None:
    """Add those that the series doesn't know by name or alias. One that was deleted stays deleted."""
    _add(Character, series_id, characters)
    _add(Place, series_id, map(place_name, set(sluglines)))


def _add(model: type[Canon], series_id: UUID, names: Iterable[str]) -> None:
    rows = model.objects.filter(series=series_id).values_list("name", "aliases")
    known = {words(spelling) for name, aliases in rows for spelling in (name, *aliases)}
    new = {words(name): name for name in sorted(set(names), reverse=True) if len(name) <= limits.LINE_LENGTH}
    # In sorted order, so that two imports which add the same names can't deadlock.
    entries = [model(series_id=series_id, name=new[key]) for key in sorted(new.keys() - known - {()})]
    model.objects.bulk_create(entries, ignore_conflicts=True, batch_size=500)
    history.note_created(entries)  # It skips any that another import has added first.
