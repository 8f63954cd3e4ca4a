"""Characters and places that a script names, added with nothing but their names."""

from collections.abc import Iterable
from itertools import chain
from uuid import UUID

from storyboards import limits
from storyboards.models import Canon, Character
from storyboards.prompts.bible import words
from storyboards.records import history


def add_bare(model: type[Canon], series_id: UUID, names: Iterable[str]) -> None:
    """Those that the series doesn't know by any name. One that was deleted stays deleted."""
    lists = ("aliases", "former_names") if model is Character else ("aliases",)
    rows = model.objects.filter(series=series_id).values_list("name", *lists)
    known = {words(spelling) for name, *others in rows for spelling in chain([name], *others)}
    new = {words(name): name for name in sorted(set(names), reverse=True) if len(name) <= limits.LINE_LENGTH}
    # In sorted order, so that two imports which add the same names can't deadlock.
    entries = [model(series_id=series_id, name=new[key]) for key in sorted(new.keys() - known - {()})]
    model.objects.bulk_create(entries, ignore_conflicts=True, batch_size=500)
    history.note_created(entries)  # It skips any that another import has added first.
