"""From rows to documents. Slots, jobs and takes are not touched, and are picked up again going forward."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any
from uuid import UUID

from storyboards.backfill import memos
from storyboards.backfill.forward import EMPTY, LOCKS, SIDES, frame_rate, plan_issue, plan_season
from storyboards.backfill.plans import JOB_KEYS, SLOTS, Plan, Row

Document = dict[str, Any]

#: Going forward, these would come from an entry's place or from its issue, and either may change.
_ALWAYS = ("label", "created_at", "updated_at", "deleted_at", "deleted_with")
_NEVER = ("id", "position", "extra", "changed_in", *(f"{n}_id" for names in SLOTS.values() for n in names))


class Writer:
    """Reads the rows of some issues or some seasons, and writes them into each one's document."""

    def __init__(self, apps: Any, book_field: str, books: Sequence[Row]) -> None:
        self.apps = apps
        #: By kind and the id of what holds them.
        self.parts: dict[tuple[str, UUID], list[Row]] = defaultdict(list)
        self.rows: dict[UUID, Row] = {}
        self.written: dict[UUID, Document] = {}
        self.querysets = {}
        for kind in SLOTS if book_field == "issue" else ["cover"]:
            rows = apps.get_model("storyboards", kind).objects.filter(**{f"{book_field}__in": books})
            self.querysets[kind] = rows
            holder = {"shot": "scene", "panel": "page"}.get(kind, book_field)
            for row in rows.order_by("side" if kind == "cover" else "position", "pk"):
                self.parts[kind, getattr(row, f"{holder}_id")].append(row)
                self.rows[row.pk] = row
        slots = apps.get_model("media_jobs", "Slot").objects.filter(target_key__in=self.rows)
        self.jobs = dict(slots.exclude(job=None).values_list("pk", "job"))
        self.refinements = apps.get_model("storyboards", "Refinement").objects.filter(slot__in=slots)
        self.refinements_by_slot = defaultdict(list)
        for values in self.refinements.order_by("created_at", "pk").values():
            plain = {name: memos.plain(value) for name, value in values.items()}
            self.refinements_by_slot[values["slot_id"]].append(plain)

    def write_issue(self, issue: Row) -> None:
        """Changes `issue.stages`, for the caller to save."""
        stages = {
            "storyboards": self._list("scene", issue, lambda scene: self._scene(scene, issue)),
            "comicPages": self._list("page", issue, self._page) | self._covers(issue),
        }
        for name, arrays in stages.items():
            given = {key: value for key, value in arrays.items() if value}
            given |= {"locked": True} if getattr(issue, LOCKS[name]) else {}
            rest = issue.stages.get(name) if isinstance(issue.stages, dict) else None
            if isinstance(rest, dict) or given:
                stage = {"locked": False, **EMPTY, **_keyed(rest), **given}
                issue.stages = {**_keyed(issue.stages), name: stage}
        self._complete_memos(plan_issue(self.apps, copy(issue), _ignore, resume=True))

    def write_season(self, season: Row) -> None:
        """Changes `season.extra`, for the caller to save."""
        season.extra = {**season.extra, **self._covers(season)}
        self._complete_memos(plan_season(self.apps, copy(season), _ignore, resume=True))

    def delete_rows(self) -> None:
        self.refinements.delete()
        if "shot" in self.querysets:
            self.querysets["shot"].update(continues=None)
        for rows in reversed(self.querysets.values()):
            rows.delete()

    def _complete_memos(self, plan: Plan) -> None:
        """Read the document as going forward will, and note whatever would come out differently."""
        for planned in plan.rows:
            if (row := self.rows.get(planned.row.pk)) is None:
                continue  # Its array was never turned into rows.
            memo = self.written[row.pk][memos.KEY]
            for name in (field.attname for field in row._meta.concrete_fields):
                if name not in _NEVER and getattr(row, name) != getattr(planned.row, name):
                    memo["fields"][name] = memos.plain(getattr(row, name))
            if changes := memos.extra_changes(row.extra, planned.row.extra):
                memo["extra"] = changes

    def _list(self, kind: str, parent: Row, keys: Callable[[Row], Document]) -> Document:
        lists: Document = {f"{kind}s": []}
        for row in self.parts[kind, parent.pk]:
            name = memos.deleted_key(kind) if row.position is None else f"{kind}s"
            lists.setdefault(name, []).append(self._entry(kind, row, keys(row)))
        return lists

    def _covers(self, book: Row) -> Document:
        covers: Document = {}
        for cover in self.parts["cover", book.pk]:
            entry = self._entry("cover", cover, {"script": cover.description})
            if cover.deleted_at and not cover.deleted_with:
                covers.setdefault(memos.deleted_key("cover"), []).append(entry)
            else:
                covers[SIDES[cover.side]] = entry
        return covers

    def _entry(self, kind: str, row: Row, keys: Document) -> Document:
        fields = {name: memos.plain(getattr(row, name)) for name in _ALWAYS if hasattr(row, name)}
        memo: Document = {"id": str(row.pk), "fields": fields}
        if refinements := self.refinements_by_slot.get(getattr(row, "refinement_id", None)):
            memo["refinements"] = refinements
        entry = self.written[row.pk] = {**row.extra, **keys, memos.KEY: memo}
        for name, key in JOB_KEYS[kind].items():
            if (job_id := self.jobs.get(getattr(row, f"{name}_id"))) is None:
                continue
            if key.endswith("JobId"):
                entry[key] = str(job_id)
            elif _keyed(entry.get(key)).get("jobId") != str(job_id):
                entry[key] = {"jobId": str(job_id), "filename": None}
        return entry

    def _scene(self, scene: Row, issue: Row) -> Document:
        return {
            "id": _old_id(scene),
            "slugline": scene.slugline,
            "description": scene.description,
            "characters": scene.characters,
            **self._list("shot", scene, lambda shot: self._shot(shot, issue)),
        }

    def _shot(self, shot: Row, issue: Row) -> Document:
        seconds = shot.duration_frames / frame_rate(issue)
        source = self.rows.get(shot.continues_id)
        return {
            "id": _old_id(shot),
            "description": shot.description,
            "shotType": shot.size or None,
            "screenDirection": shot.direction or None,
            "durationSeconds": int(seconds) if seconds.denominator == 1 else float(seconds),
            "continuityFromShotId": source and _old_id(source),
        }

    def _page(self, page: Row) -> Document:
        return {
            "sceneNumber": page.scene_number,
            "sceneHeading": page.scene_heading,
            "rawText": page.raw_text,
            **self._list("panel", page, _panel),
        }


def _panel(panel: Row) -> Document:
    dialogue = [{"character": _cue(speech), "line": speech["line"]} for speech in panel.dialogue]
    return {
        "description": panel.description,
        "caption": panel.caption,
        "sfx": panel.sfx,
        "dialogue": dialogue,
    }


def _cue(speech: dict[str, str]) -> str:
    name = speech.get("character", "")
    return f"{name} ({speech['manner']})" if speech.get("manner") else name


def _old_id(row: Row) -> str:
    return str(row.alias or row.pk)


def _keyed(value: Any) -> Document:
    """Something that should have been an object, and was not, is kept inside one."""
    if isinstance(value, dict):
        return value
    return {} if value is None else {"leftOut": {"": value}}


def _ignore(repair: str) -> None:
    pass
