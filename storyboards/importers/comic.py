"""Read a comic script, in its Markdown form or its bare form."""

import re
from dataclasses import dataclass, field, replace

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.comic_headings import PAGE, panel_pattern
from storyboards.importers.comic_panels import PanelReader
from storyboards.importers.comic_script import ComicScript, ScriptPage, ScriptPanel
from storyboards.importers.documents import is_word, word_text
from storyboards.importers.elements import check_line_count, excerpt, guessed, within
from storyboards.importers.files import clean, decode
from storyboards.importers.layouts.speakers import inline_speakers, read_inline
from storyboards.importers.markup import paragraphs
from storyboards.importers.screenplay import Notice, capped
from storyboards.importers.sluglines import is_heading

_COVER = re.compile(r"(?P<marks>#{1,3} ?)?\**(?:(?P<back>back) |front )?cover(?: concept)?[:*]{0,3}", re.I)
_SCENE = re.compile(r"scene (\d{1,6})\b[ :.–—-]*(.*)", re.I)
_FIELD = re.compile(r"(?:[-*] )?\**(?:description|dialog(?:ue)?)\**:", re.I)
_RULE = re.compile(r"[-*_=]{3,}|```\w*")


def read_comic(data: bytes | str, *, encoding: str = "") -> ComicScript:
    if isinstance(data, bytes) and is_word(data):
        text, places = word_text(data)
        with places.in_refusals():
            script = read_comic(text)
        return replace(script, warnings=places.locate(script.warnings))
    text, warnings = decode(data, encoding=encoding)
    reader = _Reader(text, warnings)
    pages = reader.read()
    cover, back_cover = (
        within("\n".join(lines).strip(), limits.TEXT_LENGTH, "the cover's concept", 1)
        for lines in reader.covers
    )
    if not (pages or cover or back_cover):
        raise Invalid(
            "No comic pages were found. A page starts with a line such as “## Page 1” or “PAGE ONE”, "
            "and each of its panels with “Panel 1”."
        )
    return ComicScript(tuple(pages), cover, back_cover, capped(warnings))


def read_comic_page(text: str) -> ScriptPage:
    """One page's script, with or without its heading. A page with nothing on it has no panels."""
    text = within(clean(text), limits.TEXT_LENGTH, "the page", 1)
    pages = _Reader(text, [], one_page=True).read()
    if pages[1:]:
        raise Invalid(f"This is the script of {len(pages)} pages, where one was expected.")
    return pages[0] if pages else ScriptPage((), raw_text=text.strip())


def _story_of_fountain(text: str, count: int, warnings: list[Notice]) -> list[str]:
    """The same lines, with Fountain's notes, synopses and emphasis made blank."""
    lines = [""] * count
    for block in paragraphs(text, warnings):
        for line in block:
            lines[line.number - 1] = "" if line.text.startswith("=") else line.text.lstrip("!@")
    return lines


@dataclass
class _Page:
    line: int
    title: str = ""
    source: list[str] = field(default_factory=list)
    panels: list[PanelReader] = field(default_factory=list)
    #: Lines above the first panel heading, each with its number and the line after it.
    loose: list[tuple[int, str, str]] = field(default_factory=list)


class _Reader:
    def __init__(self, text: str, warnings: list[Notice], *, one_page: bool = False) -> None:
        self.raw = text.split("\n")
        check_line_count(sum(map(bool, self.raw)))
        self.lines = [" ".join(line.split()) for line in self.raw]
        self.panel_heading = panel_pattern(self.lines)
        fountain = any(line.startswith(".") and self.panel_heading.fullmatch(line) for line in self.lines)
        if fountain:
            self.lines = _story_of_fountain(text, len(self.raw), warnings)
        self.warnings = warnings
        self.marked = any((page := PAGE.fullmatch(line)) and page["marks"] for line in self.lines if line)
        self.bare = not self.marked
        #: Whether speeches stand in a panel with no "Dialogue:" above them.
        self.unlabelled = self.bare or not any(map(_FIELD.match, self.lines))
        self.names = inline_speakers([line.replace("**", "") for line in self.lines if line], few=True)
        self.guesses: list[tuple[int, str]] = []
        #: The page's part of the last panel number of the form 2.1.
        self.numbered_page = ""
        self.pages: list[_Page] = [_Page(1)] if one_page else []
        self.page = self.pages[0] if one_page else None
        self.covers: tuple[list[str], list[str]] = ([], [])
        self.cover: list[str] | None = None

    def read(self) -> list[ScriptPage]:
        for index, text in enumerate(self.lines):
            if text:
                within(text, limits.TEXT_LENGTH, "the line", index + 1)
                self._read(index + 1, text, "".join(self.lines[index + 1 : index + 2]))
            elif self.cover is not None:
                self.cover.append("")
            elif self.page and self.page.panels:
                self.page.panels[-1].blank_line()
            if self.page:
                self.page.source.append(self.raw[index])
        pages = [page for draft in self.pages if (page := self._finish(draft))]
        self.warnings += guessed(self.guesses, "was read as a speech.")
        return pages

    def _read(self, number: int, text: str, following: str) -> None:
        if PAGE.fullmatch(following) or self.panel_heading.fullmatch(following):
            following = ""
        if (page := PAGE.fullmatch(text)) and self._is_page(page):
            self._open_page(number, (page["rest"] or "").strip("* "))
            if page["last"]:
                self.warnings.append(Notice(number, f"{excerpt(text)} is a spread, and became one page."))
        elif (cover := _COVER.fullmatch(text)) and (cover["marks"] or (self.bare and text.isupper())):
            self.page, self.cover = None, self.covers[bool(cover["back"])]
        elif (panel := self.panel_heading.fullmatch(text)) and not (
            self.cover is not None and self.marked and panel["rest"]
        ):
            page_number = panel.groupdict().get("page") or ""
            if self.page and self.page.panels and page_number != self.numbered_page:
                self._open_page(number)
            self.numbered_page = page_number
            self._open_panel(number, panel["note"] or "", panel["rest"] or "")
        elif _RULE.fullmatch(text):
            pass
        elif re.match(r"##? ", text):
            # Some other section. The script's own title needs no warning.
            if self.pages or self.cover is not None or text.startswith("##"):
                self._unplaced(number, text, "is neither a page nor a cover")
            self.page = self.cover = None
        elif self.cover is not None:
            self.cover.append(text)
        elif self.page is None:
            self._unplaced(number, text, "is outside any page")
        elif self.page.panels:
            self._add(self.page.panels[-1], number, text, following)
        else:
            self.page.loose.append((number, text, following))

    def _is_page(self, page: re.Match[str]) -> bool:
        """A caption may well start "Page one: ...", so an unmarked heading has to look like one."""
        rest = page["rest"]
        return bool(
            page["marks"] or not rest or (self.bare and (page[0][:4].isupper() or _SCENE.match(rest)))
        )

    def _open_page(self, number: int, title: str = "") -> _Page:
        if len(self.pages) == limits.PAGES_PER_ISSUE:
            raise Invalid(f"Line {number}: the script has more than the limit of {len(self.pages)} pages.")
        self.page, self.cover = _Page(number, title), None
        self.pages.append(self.page)
        return self.page

    def _open_panel(self, number: int, note: str, description: str) -> None:
        panels = (self.page or self._open_page(number)).panels
        if len(panels) == limits.PANELS_PER_PAGE:
            raise Invalid(f"Line {number}: the page has more than the limit of {len(panels)} panels.")
        panels.append(PanelReader(number, note, bare=self.unlabelled))
        if description:
            self._add(panels[-1], number, description, "")

    def _add(self, panel: PanelReader, number: int, text: str, following: str) -> None:
        speech = read_inline(text.replace("**", ""))
        if speech and speech.name in self.names and panel.guess_speech(speech):
            self.guesses.append((number, text))
        elif not panel.add(text, following):
            self._unplaced(number, text, "is dialogue with no speaker (write NAME: speech)")

    def _finish(self, page: _Page) -> ScriptPage | None:
        if page.loose and not page.panels:
            self.warnings.append(
                Notice(page.line, "This page has no panel headings, so it became one panel.")
            )
            page.panels.append(PanelReader(page.line, bare=self.unlabelled))
            for number, text, following in page.loose:
                self._add(page.panels[0], number, text, following)
        else:
            for number, text, _ in page.loose:
                self._unplaced(number, text, "comes before the page's first panel")
        panels: list[ScriptPanel] = []
        for reader in page.panels:
            if panel := reader.finish():
                panels.append(panel)
            else:
                self.warnings.append(Notice(reader.line, "This panel is empty, and was left out."))
        if not panels:
            self.warnings.append(Notice(page.line, "This page is empty, and was left out."))
            return None
        scene = _SCENE.match(page.title)
        heading = scene[2] if scene else page.title if is_heading(page.title) else ""
        return ScriptPage(
            panels=tuple(panels),
            raw_text=within("\n".join(page.source).strip(), limits.TEXT_LENGTH, "the page", page.line),
            scene_number=int(scene[1]) if scene else None,
            scene_heading=within(heading, limits.LINE_LENGTH, "the scene heading", page.line),
        )

    def _unplaced(self, number: int, text: str, reason: str) -> None:
        self.warnings.append(Notice(number, f"{excerpt(text)} {reason}, and was left out."))
