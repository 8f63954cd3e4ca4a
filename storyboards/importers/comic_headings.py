"""The lines that open a comic's pages and panels."""

import re

from storyboards.importers.headings.words import HAN_NUMBER, NUMBER

# Beat numbers pages and panels with a macro in double braces.
_NUMBER = rf"(?:#?{NUMBER}|\{{\{{[^{{}}]{{1,40}}\}}\}})"
_AFTER = r"\** ?(?:[(\[](?P<note>[^()\[\]]{0,200})[)\]])?\** ?(?:[-–—:：.]+\** ?(?P<rest>.*))?"
_PAGE_WORD = (
    "(?:script )?pages?|p[aá]ginas?|pagine|seiten?|planches?|tavol[ae]|stron[ay]|страниц[аы]|ページ|페이지"
)
_PANEL_WORD = "case|viñeta|vignetta|cuadro|quadro|quadrinho|painel|bild|kadr|frame|кадр|панель|コマ|컷"
_MARKS = r"(?:#{1,4} ?|\.)?\**"

PAGE = re.compile(
    rf"(?P<marks>#{{1,3}} ?)?\.?\**(?:(?:{_PAGE_WORD}) ?{_NUMBER}"
    rf"(?P<last>(?: ?[-–&/+] ?(?=\d)|[-–/]| (?:and|&|to|et|y|e|und|и) ){NUMBER}(?! panel))?"
    rf"|第?{HAN_NUMBER}(?:[页頁]|ページ目?)){_AFTER}",
    re.I,
)
_PANELS = (
    re.compile(rf"{_MARKS}panel ?(?:\d{{1,3}}\.(?=\d))?{_NUMBER}{_AFTER}", re.I),
    re.compile(rf"{_MARKS}(?:(?:{_PANEL_WORD}) ?{_NUMBER}|第?{HAN_NUMBER}(?:格|コマ目?)){_AFTER}", re.I),
    re.compile(rf"{_MARKS}(?P<page>\d{{1,3}})\.\d{{1,2}}{_AFTER}"),
)


def panel_pattern(lines: list[str]) -> re.Pattern[str]:
    """A script heads its panels in one way. Where it says "Panel", "Case 2" and "1.5" are story."""
    return next((form for form in _PANELS if any(map(form.fullmatch, filter(None, lines)))), _PANELS[0])


def is_comic_heading(text: str) -> bool:
    return any(form.fullmatch(text) for form in (PAGE, *_PANELS))
