"""Reads PortOS's owner strings, which say what a job was for. `storyboards.rendering.owners` writes ours."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

_INDEX = "[0-9]{1,9}"
_ISSUE = "pipeline:(?P<issue>[^:]+)"
_SCENE = f"{_ISSUE}:storyboards:scene(?P<scene_index>{_INDEX})"
_SIDE = "(?P<side>cover|backCover)"
_VARIANT = "(?::(?P<variant>proof|final))?"
_FORMS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("cover", f"pipeline:season:(?P<series>[^:]+):(?P<season>[^:]+):{_SIDE}{_VARIANT}"),
        ("video", f"{_SCENE}(?::sid(?P<scene_id>[^:]*))?"),
        (
            "frame",
            f"{_SCENE}:shot(?P<shot_index>{_INDEX})(?::sid(?P<scene_id>[^:]*))?(?::tid(?P<shot_id>[^:]*))?",
        ),
        ("page", f"{_ISSUE}:comicPages:page(?P<page_index>{_INDEX}){_VARIANT}"),
        ("cover", f"{_ISSUE}:comicPages:{_SIDE}{_VARIANT}"),
        ("still", f"{_ISSUE}:(?:storyboards|comicPages)"),
    )
]


@dataclass(frozen=True, slots=True)
class Owner:
    """Ids are as the string has them, decoded, and blank where it has none. Indexes start at 0."""

    #: video (of a scene), frame (of a shot), page, cover, or still, which names no scene or panel.
    kind: str
    issue: str = ""
    #: With `season`, for a season's cover.
    series: str = ""
    season: str = ""
    scene_index: int | None = None
    shot_index: int | None = None
    page_index: int | None = None
    scene_id: str = ""
    shot_id: str = ""
    #: front or back, for a cover.
    side: str = ""
    #: proof or final, for a page or a cover.
    variant: str = ""


def parse_owner(text: str) -> Owner | None:
    """None for an owner that belongs to another part of PortOS."""
    for kind, pattern in _FORMS:
        if match := pattern.fullmatch(text):
            return _owner(kind, {name: part for name, part in match.groupdict().items() if part})
    return None


def _owner(kind: str, parts: dict[str, str]) -> Owner:
    indexes = {name: int(part) for name, part in parts.items() if name.endswith("_index")}
    return Owner(
        kind=kind,
        issue=parts.get("issue", ""),
        series=parts.get("series", ""),
        season=parts.get("season", ""),
        scene_index=indexes.get("scene_index"),
        shot_index=indexes.get("shot_index"),
        page_index=indexes.get("page_index"),
        scene_id=_decoded(parts.get("scene_id", "")),
        shot_id=_decoded(parts.get("shot_id", "")),
        side={"cover": "front", "backCover": "back"}.get(parts.get("side", ""), ""),
        variant=parts.get("variant", "proof") if kind in ("page", "cover") else "",
    )


def _decoded(text: str) -> str:
    """Like JavaScript's decodeURIComponent, which decodes all of the text or none of it."""
    if re.search("%(?![0-9a-fA-F]{2})", text):
        return text
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text
