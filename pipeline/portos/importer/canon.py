"""Characters and places. PortOS shares a universe among series, and here each series gets its own copy."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from pipeline.portos.importer.records import open_record, sentences, title
from pipeline.portos.reader.records import Document
from storyboards.backfill.entries import LINE, TEXT, Entry, Tell
from storyboards.backfill.ids import derive, stamp
from storyboards.models import Canon, Character, Place, Series

#: The lists in a universe, and the older ones in a series itself.
_LISTS: dict[type[Canon], tuple[str, ...]] = {Character: ("characters",), Place: ("places", "settings")}
_PLACE_DETAILS = {"palette": "Palette: ", "era": "Era: ", "weather": "Weather: ", "recurringDetails": ""}


def without_canon(universe: Document) -> dict[str, Any]:
    """All of a universe that gets no row."""
    listed = {key for keys in _LISTS.values() for key in keys}
    return {
        key: [item for item in value if not isinstance(item, dict)] if key in listed else value
        for key, value in universe.data.items()
        if key not in listed or isinstance(value, list)
    }


def read_canon(
    model: type[Canon], holder: Document, series: Series, taken: set[str], tell: Tell
) -> list[Canon]:
    """`holder` is a universe, or an old series. `taken` holds the names in use, in lower case, and grows."""
    rows = []
    for document, where in _entries(model, holder, tell):
        row = model(id=derive(series.pk, model.code, f"{holder.id}:{document.id}"), series=series)
        _fill(row, document, holder, taken, partial(_tell_at, where, tell))
        rows.append(row)
    return rows


def _tell_at(where: str, tell: Tell, repair: str) -> None:
    tell(f"{where}: {repair}")


def _entries(model: type[Canon], holder: Document, tell: Tell) -> Iterator[tuple[Document, str]]:
    lists = Entry(holder.data, "", tell)
    found = [(f"{key}[{at}]", data) for key in _LISTS[model] for at, data in enumerate(lists.array(key))]
    for index, old_id in sorted(stamp([data for _, data in found], model.code.lower()).items()):
        yield Document(old_id, found[index][1]), found[index][0]


def _fill(row: Canon, document: Document, holder: Document, taken: set[str], tell: Tell) -> None:
    entry = open_record(row, document, tell, within=row.series)
    if holder.id != row.series.alias and holder.data.get("deleted") is True:
        row.deleted_at, row.deleted_with = row.updated_at, None
    details = Entry(document.data, "", tell)  # These are folded into other fields, so they stay in `extra`.
    slugline = details.text("slugline", LINE).strip()
    name = (entry.text("name", LINE).strip() or slugline) if slugline else title(entry, "name", "Unnamed")
    row.aliases = entry.names("aliases")
    if isinstance(row, Place):
        row.aliases += [slugline] if slugline not in ("", name, *row.aliases) else []
        parts = [label + text for key, label in _PLACE_DETAILS.items() if (text := details.text(key).strip())]
        description = sentences(details.text("description"), *parts)
        if len(description) > TEXT:
            entry.repaired("description", f"is cut to {TEXT:,} characters")
        row.description = description[:TEXT]
    else:
        row.description = entry.text("physicalDescription") or entry.text("description")
    row.name = _free(name, taken)
    if row.name != name:
        entry.rest.setdefault("name", name)
        entry.repaired("name", f"is in use, and becomes {row.name!r}")
    taken.add(row.name.lower())
    row.extra = entry.rest


def _free(name: str, taken: set[str]) -> str:
    if name.lower() not in taken:
        return name
    return next(new for n in count(2) if (new := f"{name[: LINE - 10]} ({n})").lower() not in taken)
