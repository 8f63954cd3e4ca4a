"""A comic script as the importer delivers it. Every value is within `limits`."""

from dataclasses import dataclass

from storyboards.importers.screenplay import Notice, Speech


@dataclass(frozen=True)
class ScriptPanel:
    description: str
    caption: str = ""
    dialogue: tuple[Speech, ...] = ()
    sfx: str = ""
    #: One of the sizes in `media_jobs.backends.orders.Staging`, or blank.
    size: str = ""


@dataclass(frozen=True)
class ScriptPage:
    panels: tuple[ScriptPanel, ...]
    #: The page as it stands in the script, with its heading.
    raw_text: str = ""
    scene_number: int | None = None
    scene_heading: str = ""


@dataclass(frozen=True)
class ComicScript:
    pages: tuple[ScriptPage, ...]
    cover: str = ""
    back_cover: str = ""
    warnings: tuple[Notice, ...] = ()
