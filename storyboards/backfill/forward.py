"""From documents to rows: which old key becomes which field."""

import re
from fractions import Fraction
from typing import Any
from uuid import UUID

from storyboards.backfill.entries import LINE, TEXT, Entry, Tell, as_number, fit_text
from storyboards.backfill.ids import derive
from storyboards.backfill.plans import Plan, Planned, Row

SIZES = (
    *("extreme-wide", "wide", "medium", "close", "extreme-close"),
    *("over-the-shoulder", "two-shot", "pov", "insert"),
)
DIRECTIONS = ("left", "right", "neutral")
SIDES = {"front": "cover", "back": "backCover"}
LOCKS = {"storyboards": "storyboard_locked", "comicPages": "comic_locked"}
#: Each visual stage had all of these, and left those of the other one empty.
EMPTY: dict[str, Any] = {"scenes": [], "pages": [], "cover": None, "backCover": None}
DEFAULT_SECONDS = 4
MOST_FRAMES = 86_400

_NTSC_RATES = {"23.976": "24000/1001", "23.98": "24000/1001", "29.97": "30000/1001", "59.94": "60000/1001"}
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_BRACKET = re.compile(r"\(([^()]*)\)")


def plan_issue(apps: Any, issue: Row, tell: Tell, *, resume: bool = False) -> Plan:
    """Plan the issue's rows. The arrays and locks are taken out of `issue.stages`, which is not saved."""
    plan = Plan(apps, issue, tell, resume)
    if not isinstance(issue.stages, dict):
        return plan
    stages = issue.stages = dict(issue.stages)
    for name, read in (("storyboards", _scenes), ("comicPages", _comic)):
        if not isinstance(stages.get(name), dict):
            continue
        stage = Entry(stages.pop(name), name, tell)
        if stage.flag("locked"):
            setattr(issue, LOCKS[name], True)
        read(plan, stage)
        if rest := {key: value for key, value in stage.rest.items() if (key, value) not in EMPTY.items()}:
            stages[name] = rest
    return plan


def plan_season(apps: Any, season: Row, tell: Tell, *, resume: bool = False) -> Plan:
    """Plan the season's covers, which are taken out of `season.extra`."""
    plan = Plan(apps, season, tell, resume)
    holder = Entry(season.extra, "season", tell)
    _covers(plan, holder)
    season.extra = holder.rest
    return plan


def frame_rate(issue: Row) -> Fraction:
    text = issue.frame_rate.strip()
    return Fraction(_NTSC_RATES.get(text, text))


def _scenes(plan: Plan, stage: Entry) -> None:
    for number, (planned, entry) in enumerate(plan.items(stage, "scene", plan.book), start=1):
        scene = planned.row
        scene.label = str(number)
        scene.slugline = entry.text("slugline", LINE)
        scene.description = entry.text("description")
        scene.characters = entry.names("characters")
        _shots(plan, planned, entry)
        plan.finish(planned, entry)


def _shots(plan: Plan, scene: Planned, holder: Entry) -> None:
    earlier: dict[str, UUID] = {}
    rate = frame_rate(plan.book)

    def source(alias: Any) -> tuple[UUID | None, str]:
        found = earlier.get(alias) if isinstance(alias, str) else None
        return found, "" if found else "names no earlier shot of the scene"

    for number, (planned, entry) in enumerate(plan.items(holder, "shot", scene.row, scene.indexes)):
        shot, alias = planned.row, planned.row.alias
        shot.scene_id = scene.row.pk
        shot.label = scene.row.label + _letters(number)
        shot.description = entry.text("description")
        shot.size = entry.choice("shotType", SIZES)
        shot.direction = entry.choice("screenDirection", DIRECTIONS)
        usual = round(DEFAULT_SECONDS * rate)
        shot.duration_frames = entry.take("durationSeconds", usual, lambda seconds: _frames(seconds, rate))
        shot.timed_by = "estimate" if shot.duration_frames == usual else "person"  # As the upgrade decides.
        shot.continues_id = entry.take("continuityFromShotId", None, source)
        earlier[alias] = shot.pk
        plan.finish(planned, entry)


def _letters(number: int) -> str:
    """A for 0, and AA after Z."""
    more, letter = divmod(number, len(_LETTERS))
    return (_letters(more - 1) if more else "") + _LETTERS[letter]


def _frames(value: Any, rate: Fraction) -> tuple[int, str]:
    seconds = as_number(value)
    if seconds is None or not 0 < seconds <= MOST_FRAMES / rate:
        return round(DEFAULT_SECONDS * rate), f"is not a usable length, and becomes {DEFAULT_SECONDS}"
    frames = max(1, round(seconds * rate))
    exact = abs(frames - seconds * rate) < 1e-6
    return frames, "" if exact else f"is rounded to {frames} frames"


def _comic(plan: Plan, stage: Entry) -> None:
    for planned, entry in plan.items(stage, "page", plan.book):
        page = planned.row
        page.scene_number = entry.whole_number("sceneNumber", None)
        page.scene_heading = entry.text("sceneHeading", LINE)
        page.raw_text = entry.text("rawText")
        _panels(plan, planned, entry)
        plan.finish(planned, entry)
    _covers(plan, stage)


def _panels(plan: Plan, page: Planned, holder: Entry) -> None:
    for planned, entry in plan.items(holder, "panel", page.row, page.indexes):
        panel = planned.row
        panel.page_id = page.row.pk
        panel.description = entry.text("description")
        panel.caption = entry.text("caption")
        panel.sfx = entry.text("sfx")
        panel.dialogue = entry.take("dialogue", list[dict[str, str]](), _dialogue)
        plan.finish(planned, entry)


def _dialogue(value: Any) -> tuple[list[dict[str, str]], str]:
    speeches, whole = [], isinstance(value, list)
    for given in value if isinstance(value, list) else [value]:
        said = given if isinstance(given, dict) else {"line": given}
        cue, cue_problem = fit_text(said.get("character") or "", LINE)
        line, line_problem = fit_text(said.get("line") or "", TEXT)
        if said is not given or cue_problem or line_problem or said.keys() - {"character", "line"}:
            whole = False
        if cue or line:
            speeches.append({**_speaker(cue), "line": line})
    return speeches, "" if whole else "is not a list of characters and lines"


def _speaker(cue: str) -> dict[str, str]:
    """BRAM (SHOUTING) is BRAM, in a manner."""
    if manner := ", ".join(filter(None, map(str.strip, _BRACKET.findall(cue)))):
        return {"character": " ".join(_BRACKET.sub(" ", cue).split()), "manner": manner}
    return {"character": cue}


def _covers(plan: Plan, holder: Entry) -> None:
    found = [(side, key, holder.member(key)) for side, key in SIDES.items()]
    found += [("", f"deletedCovers[{index}]", old) for index, old in enumerate(plan.deleted(holder, "cover"))]
    book = plan.book
    for side, key, data in found:
        if not isinstance(data, dict):
            continue
        entry = Entry(data, f"{holder.where}.{key}", plan.tell)
        planned = plan.begin("cover", entry, derive(book.pk, "cover", key), book)
        cover = planned.row
        cover.series_id, cover.side = book.series_id, side
        setattr(cover, f"{book._meta.model_name}_id", book.pk)
        cover.description = entry.text("script")
        plan.finish(planned, entry)
