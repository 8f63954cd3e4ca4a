"""Keeps a record's links to its characters in step with its list of names.

Until someone lists who is seen, the list is guessed from the text each time that the text changes.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any
from uuid import UUID

from storyboards import limits
from storyboards.importers.mentions import is_absent, is_person, is_viewer
from storyboards.models import Panel, Peopled, Record, Series
from storyboards.prompts.bible import Bible, Entry, plain

Columns = dict[str, Any]

#: A note on delivery which says that the speaker is not in the picture.
_UNSEEN = re.compile(r"\b(off|o\.?[ps]|v\.?o|voice.?over|radio|phone|loudspeaker)\b", re.IGNORECASE)


def bible_of(series_id: UUID) -> Bible:
    """For its characters and places. The series' own fields are not read."""
    return Bible(Series(pk=series_id))


def cast_new(records: Iterable[Record], *, series_id: UUID) -> None:
    """Fill in records that have not been saved yet. A copy keeps the links that it was given."""
    bible = bible_of(series_id)
    for record in records:
        if not isinstance(record, Peopled):
            continue
        if getattr(record, "script", None) or (record.characters and not record.character_ids):
            record.cast_guessed = False
        if record.cast_guessed and not record.characters:
            record.characters = guess(record, bible)
        record.character_ids = listing(record, record.characters, bible)["character_ids"]


def after_edit(record: Peopled, changed: Mapping[str, Any], *, listed: bool) -> Columns:
    """The further columns that an edit changes. It is `listed` if it gave a list, even the same one."""
    texts = {"description", "dialogue"} if isinstance(record, Panel) else {"description"}
    guessing = record.cast_guessed and not listed and not texts.isdisjoint(changed)
    if not guessing and "characters" not in changed:
        return {}
    edited = copy(record)
    for name, value in changed.items():
        setattr(edited, name, value)
    bible = bible_of(type(record).objects.values_list(record.series_path, flat=True).get(pk=record.pk))
    if guessing:
        return listing(record, guess(edited, bible), bible)
    return listing(record, edited.characters, bible) | {"cast_guessed": edited.is_blank}


def listing(record: Peopled, names: Sequence[str], bible: Bible) -> Columns:
    """The columns that list these names. One that is already listed keeps its link."""
    links = {name: record.character_ids.get(name) or bible.character(name).id for name in names}
    return {"characters": list(names), "character_ids": {name: str(pk) for name, pk in links.items() if pk}}


def guess(record: Peopled, bible: Bible) -> list[str]:
    """A panel's speakers who are seen, and then the characters whom the description shows."""
    names: dict[Entry, str] = {}
    for speech in record.dialogue if isinstance(record, Panel) else ():
        if (name := speech.get("character")) and not _UNSEEN.search(speech.get("manner", "")):
            names.setdefault(bible.character(name), name)
    for entry in _shown_in(plain(record.description), bible):
        names.setdefault(entry, entry.name)
    return list(names.values())[: limits.NAMES_PER_LIST]


def _shown_in(text: str, bible: Bible) -> list[Entry]:
    people = [(entry, span) for entry, *span in bible.occurrences(text) if is_person(text, span[0], span[1])]
    viewers = {entry for entry, span in people if is_viewer(text, *span)}
    return [entry for entry, span in people if entry not in viewers and not is_absent(text, *span)]
