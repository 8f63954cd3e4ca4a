"""An old series, season or issue as an unsaved row. `storyboards.backfill` plans what is inside them."""

from typing import Any
from uuid import UUID

from django.utils import timezone

from pipeline.portos.reader.jobs import object_in
from pipeline.portos.reader.records import Document
from storyboards.backfill.entries import LINE, TEXT, Entry, Tell
from storyboards.backfill.ids import ROOT, derive
from storyboards.models import Issue, Record, Season, Series

#: In `extra`: by its path, each value that PostgreSQL can't store as it was, as JSON text.
ORIGINALS = "portosOriginals"


def series_uuid(old_id: str) -> UUID:
    return derive(ROOT, "series", old_id)


def season_uuid(series_id: UUID, old_id: object) -> UUID:
    return derive(series_id, "season", old_id)


def issue_uuid(old_id: str) -> UUID:
    return derive(ROOT, "issue", old_id)


def universe_id_of(series: Document) -> str:
    return str(series.data.get("universeId") or series.data.get("worldId") or "")


def read_series(document: Document, universe: Document | None, tell: Tell) -> Series:
    series = Series(id=series_uuid(document.id))
    entry = open_record(series, document, tell)
    series.name = title(entry, "name", "Untitled series")
    series.logline = entry.text("logline")
    series.author = entry.text("author", LINE)
    series.masthead = entry.text("titleLogo")
    if "worldId" in entry.rest:
        entry.rest["universeId"] = universe_id_of(document) or None
    if isinstance(entry.rest.get("seasons"), list):
        del entry.rest["seasons"]
    series.extra = entry.rest
    series.style, series.negative_prompt = look(document, universe, tell)
    return series


def look(series: Document, universe: Document | None, tell: Tell) -> tuple[str, str]:
    """The style and the negative prompt, in the order in which PortOS put them into a prompt."""
    live = universe is not None and universe.data.get("deleted") is not True
    influences = Entry(
        object_in(universe.data, "influences") if universe and live else {}, "influences", tell
    )
    entry = Entry(series.data, "", tell)
    embrace, override = ", ".join(influences.names("embrace")), entry.text("stylePromptOverride").strip()
    match series.data.get("stylePromptOverrideMode"):
        case "override" if override:
            world = [override]
        case "append":
            world = [embrace, override]
        case _:
            world = [override, embrace]
    texts = sentences(*world, entry.text("styleNotes")), ", ".join(influences.names("avoid"))
    if max(map(len, texts)) > TEXT:
        entry.repaired("The style", f"is cut to {TEXT:,} characters")
    return texts[0][:TEXT], texts[1][:TEXT]


def read_season(document: Document, series: Series, number: int, tell: Tell) -> Season:
    season = Season(id=season_uuid(series.pk, document.id), series=series)
    entry = open_record(season, document, tell, within=series)
    season.number = entry.whole_number("number", number, 32_767)
    season.title = entry.text("title", LINE)
    season.logline = entry.text("logline")
    season.synopsis = entry.text("synopsis")
    season.extra = entry.rest
    return season


def read_issue(document: Document, series: Series, seasons: set[UUID], tell: Tell) -> Issue:
    def season(old_id: Any) -> tuple[UUID | None, str]:
        found = season_uuid(series.pk, old_id)
        return (found, "") if found in seasons else (None, "names no season of the series")

    issue = Issue(id=issue_uuid(document.id), series=series)
    entry = open_record(issue, document, tell, within=series)
    entry.rest.pop("seriesId", None)
    issue.title = title(entry, "title", "Untitled issue")
    issue.number = entry.whole_number("number", 1)
    issue.season_id = entry.take("seasonId", None, season)
    issue.stages = dict(entry.member("stages") or {})
    if "tvScript" in issue.stages and not issue.stages.get("teleplay"):
        issue.stages["teleplay"] = issue.stages.pop("tvScript")
    issue.extra = entry.rest
    if issue.deleted_with:
        tell("Its series is deleted, so it arrives deleted too. Restoring the series brings it back.")
    return issue


def open_record(row: Record, document: Document, tell: Tell, *, within: Record | None = None) -> Entry:
    """Fill in what all records have, and return the rest to be read."""
    entry = Entry(document.data, "", tell)
    row.alias = document.id
    if entry.rest.get("id") == document.id:
        del entry.rest["id"]
    row.created_at = entry.moment("createdAt") or timezone.now()
    row.updated_at = entry.moment("updatedAt") or row.created_at
    if entry.flag("deleted"):
        row.deleted_at = entry.moment("deletedAt") or row.updated_at
    elif within and within.deleted_at:
        row.deleted_at, row.deleted_with = within.deleted_at, within.pk
    if entry.rest.get("deletedAt") is None:
        entry.rest.pop("deletedAt", None)
    entry.rest |= originals(document, tell)
    return entry


def originals(document: Document, tell: Tell) -> dict[str, Any]:
    for path in document.originals:
        tell(f"{path} holds a NUL, a lone surrogate or no finite number, now replaced. The original is kept.")
    return {ORIGINALS: document.originals} if document.originals else {}


def title(entry: Entry, key: str, default: str) -> str:
    if (text := entry.text(key, LINE)).strip():
        return text
    entry.tell(f"It has no {key}, and is called {default!r}.")
    return default


def sentences(*parts: str) -> str:
    """Joins texts and changes none of them, so a single one stays exactly as it was."""
    *leading, last = [part for part in parts if part.strip()] or [""]
    return " ".join([*(p if p.endswith((".", "!", "?")) else f"{p}." for p in map(str.strip, leading)), last])
