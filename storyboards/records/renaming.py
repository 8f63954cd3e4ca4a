"""A character's name and aliases: no two characters gain the same one, and the lists follow a rename."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, cast
from uuid import UUID

from django.utils import timezone

from media_jobs.common.errors import Conflict
from storyboards import limits
from storyboards.models import Character, Peopled, Series, tree
from storyboards.prompts.bible import Bible, Entry, words
from storyboards.records import history
from storyboards.records.casting import Columns, bible_of, guess
from storyboards.records.lookups import find, for_update, lock


def lock_appearances(character_id: UUID, changes: Mapping[str, Any]) -> list[Peopled]:
    """Before an edit that names a character: lock its series, and the records whose lists may change.

    They come before characters in the lock order, so this runs before the changes are checked.
    """
    if "name" not in changes and "aliases" not in changes:
        return []
    series_id = find(Character, character_id).series_id
    lock(Series, series_id, deleted_too=True)
    bible, aliases = bible_of(series_id), changes.get("aliases")
    given = aliases[: limits.NAMES_PER_LIST] if isinstance(aliases, list | tuple) else ()
    ids = {each.id for each in _bare(bible, (name for name in given if isinstance(name, str)))}
    if "name" in changes:
        ids.add(UUID(str(character_id)))
    return _lock_listing(ids, bible)


def after_edit(character: Character, changed: Mapping[str, Any], appearances: Sequence[Peopled]) -> Columns:
    """Check the new names and carry them into the lists. Returns the character's further columns."""
    if "name" not in changed and "aliases" not in changed:
        return {}
    bible, name = bible_of(character.series_id), changed.get("name", character.name)
    look = changed.get("description", character.description)
    held = set(map(words, (character.name, *character.aliases)))
    gained = [alias for alias in changed.get("aliases", ()) if words(alias) not in held]
    taken_over = _claim(bible, character.pk, "" if words(name) in held else name, gained, look)
    _write(appearances, lambda record: _relisted(record, bible, character, name, taken_over))
    formers = (each for each in (*character.former_names, character.name) if words(each) != words(name))
    return {"former_names": list(dict.fromkeys(formers))[-limits.NAMES_PER_LIST :]}


@contextmanager
def admitting(character: Character) -> Iterator[None]:
    """The same around the saving of a new one, who also joins the guessed casts whose text shows them.

    The caller has locked the series.
    """
    bible = bible_of(character.series_id)
    taken_over = _claim(bible, character.pk, character.name, character.aliases, character.description)
    records = _lock_listing(taken_over, bible, or_naming=[character.name, *character.aliases])
    yield
    with_it = bible_of(character.series_id)

    def columns(record: Peopled) -> Columns:
        names = record.characters
        if record.cast_guessed and character.pk not in {with_it.character(name).id for name in names}:
            names = names + [n for n in guess(record, with_it) if with_it.character(n).id == character.pk]
        links = _relisted(record, bible, character, character.name, taken_over)["character_ids"]
        joined = dict.fromkeys(names[len(record.characters) :], str(character.pk))
        return {"characters": names, "character_ids": links | joined}

    _write(records, columns)


def _claim(bible: Bible, pk: UUID, name: str, aliases: Sequence[str], look: str) -> set[UUID | None]:
    """Refuse what another character goes by. One with a look may take a bare name over, as its alias."""
    taken_over = {each.id for each in _bare(bible, aliases) if look.strip()} - {pk}
    others = [each for each in bible.characters if each.id != pk and each.id not in taken_over]
    by_alias = {words(alias): each for each in others for alias in each.aliases}
    by_either = by_alias | {words(each.name): each for each in others}
    wanted = [("name", name, by_alias), *(("aliases", alias, by_either) for alias in aliases)]
    for field, spelling, owners in wanted:
        if (key := words(spelling)) and (owner := owners.get(key)):
            message = (
                f"“{spelling}” already means {owner.name}. Two characters can't share a name or an alias."
            )
            raise Conflict(message, code="PIPELINE_DUPLICATE", fields={field: [message]})
    return taken_over


def _bare(bible: Bible, names: Iterable[str]) -> list[Entry]:
    """The characters of these names that have nothing else, as an import leaves them."""
    keys = set(map(words, names))
    return [
        each
        for each in bible.characters
        if words(each.name) in keys and not (each.description or each.aliases)
    ]


def _lock_listing(ids: Collection[UUID | None], bible: Bible, or_naming: Sequence[str] = ()) -> list[Peopled]:
    """The records that list one of these characters. Deleted ones too, since they may be restored."""
    spellings = {" ".join(words(name)) for name in or_naming} - {""}
    records: list[Peopled] = []
    for kind in (kind for kind in tree.kinds() if issubclass(kind, Peopled)):
        rows: Any = kind.objects.filter(**{kind.series_path: bible.series.pk}).order_by()
        lists = rows.exclude(characters=[]).values_list("pk", "characters", "character_ids") if ids else ()
        found = [
            pk for pk, names, links in lists if any(bible.linked(name, links).id in ids for name in names)
        ]
        for pk, text in rows.filter(cast_guessed=True).values_list("pk", "description") if spellings else ():
            spoken = " ".join(words(text))
            found += [pk] if any(spelling in spoken for spelling in spellings) else []
        records += for_update(kind.objects.filter(pk__in=found).defer("extra"))
    return records


def _write(records: Sequence[Peopled], columns_of: Callable[[Peopled], Columns]) -> None:
    for model, group in groupby(records, key=type):
        changes: list[history.Change] = []
        rows = []
        for record in group:
            columns = columns_of(record)
            if edits := history.edit_of(record, {"characters": columns["characters"]}):
                changes += edits
                columns |= {"revision": record.revision + 1, "updated_at": timezone.now()}
            if any(getattr(record, field) != value for field, value in columns.items()):
                vars(record).update(columns)
                rows.append(record)
        history.note(model, changes)
        fields = ["characters", "character_ids", "revision", "updated_at"]
        scripted = ["script"] if hasattr(model, "script") else []
        cast(Any, model).objects.bulk_update(rows, fields + scripted, batch_size=200)


def _relisted(
    record: Peopled, bible: Bible, character: Character, name: str, taken_over: set[UUID | None]
) -> Columns:
    def meant(listed: str) -> UUID | None:
        return bible.linked(listed, record.character_ids).id

    def respelled(listed: str) -> str:
        """An alias stays. Capitals stay capitals, so that renaming back restores the list exactly."""
        if meant(listed) != character.pk or words(listed) != words(character.name) or name == character.name:
            return listed
        return name.upper() if listed != character.name and listed.isupper() else name

    links = {}
    for listed in record.characters:
        if meant(listed) in {character.pk, *taken_over}:
            links[respelled(listed)] = str(character.pk)
        elif listed in record.character_ids:
            links.setdefault(listed, record.character_ids[listed])
    columns: Columns = {"characters": list(map(respelled, record.characters)), "character_ids": links}
    # What the last draft listed follows too, or the rename would pass for an artist's work on the shot.
    if "characters" in (script := getattr(record, "script", {})):
        columns["script"] = script | {"characters": list(map(respelled, script["characters"]))}
    return columns
