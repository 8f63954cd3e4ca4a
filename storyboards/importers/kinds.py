"""Telling a comic script from a screenplay, since either may come in a .txt, .md or .fountain file."""

from contextlib import suppress
from enum import StrEnum

from media_jobs.common.errors import Invalid
from storyboards.importers.comic import read_comic
from storyboards.importers.comic_headings import is_comic_heading, panel_pattern
from storyboards.importers.documents import is_pdf, is_word, word_text
from storyboards.importers.files import decode
from storyboards.importers.lists import is_workbook
from storyboards.importers.scenes import read_screenplay


class ScriptKind(StrEnum):
    SCREENPLAY = "screenplay"
    COMIC = "comic"


def script_kind(data: bytes, *, name: str = "", encoding: str = "") -> ScriptKind:
    """A comic has at least as many panel headings as scene headings.

    For a file that neither reader takes, the answer is the reader whose refusal will be of more use.
    """
    if is_pdf(data) or is_workbook(data, name):
        return ScriptKind.SCREENPLAY
    if is_word(data):
        with suppress(Invalid):
            data, encoding = word_text(data)[0].encode(), "UTF-8"
    scenes, panels, is_comic, outlined = None, 0, False, False
    with suppress(Invalid):
        screenplay = read_screenplay(data, name=name, encoding=encoding)
        if screenplay.partial:
            return ScriptKind.SCREENPLAY
        outlined = screenplay.outlined
        scenes = 0 if outlined else sum(not is_comic_heading(scene.slugline) for scene in screenplay.scenes)
    with suppress(Invalid):
        text, _ = decode(data, encoding=encoding)
        lines = [" ".join(words) for line in text.split("\n") if (words := line.split())]
        panels = sum(map(bool, map(panel_pattern(lines).fullmatch, lines)))
        is_comic = bool(read_comic(text))

    if scenes is None:
        is_comic = is_comic or panels > 0 or name.lower().endswith((".md", ".markdown"))
    elif outlined:
        is_comic = is_comic or panels > 1
    elif panels < scenes:
        is_comic = False
    return ScriptKind.COMIC if is_comic else ScriptKind.SCREENPLAY
