"""Turn a screenplay file into scenes with shots."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath

from media_jobs.common.errors import Invalid
from media_jobs.common.garbage import seldom_collecting
from storyboards import limits
from storyboards.importers.beats import Action, beats_of
from storyboards.importers.camera import is_transition
from storyboards.importers.cast import Cast
from storyboards.importers.directions import FADE_IN, transitions_in
from storyboards.importers.documents import is_document, read_document
from storyboards.importers.documents.rows import shot_of_row
from storyboards.importers.elements import Document, Element, Kind, check_entries, excerpt, within
from storyboards.importers.files import clean, decode
from storyboards.importers.final_draft import is_xml, read_final_draft
from storyboards.importers.fountain import read_fountain
from storyboards.importers.headings.known import with_known_headings
from storyboards.importers.headings.omitted import drop_omitted
from storyboards.importers.headings.outline import divide
from storyboards.importers.lists import Layout, is_list_text, is_workbook, read_text_list, read_workbook_list
from storyboards.importers.lists.damage import is_unicode
from storyboards.importers.screenplay import Notice, Screenplay, ScriptScene, ScriptShot, capped
from storyboards.importers.shots import break_down, fit
from storyboards.importers.sluglines import looks_like_heading

_WEB_PAGE = re.compile(r"\s*<(?:!doctype )?html[\s>]", re.I)
_STORYBOARDER_ID = re.compile(r"\d+-(?=\d*[A-Z])[0-9A-Z]{5}")


def read_screenplay(
    data: bytes, *, name: str = "", encoding: str = "", layout: Layout | None = None
) -> Screenplay:
    """Read Fountain, plain text, FDX, PDF, Word or a shot list, by content.

    `name` stands in for a missing title. `layout` corrects how a list is read.
    """
    layout = layout or Layout()
    if is_workbook(data, name):
        return read_workbook_list(data, title=_stem(name), layout=layout)
    if is_document(data):
        return _paged(data, name)
    text, warnings = decode(data, encoding=encoding)
    if _WEB_PAGE.match(text):
        raise Invalid(
            "This is a web page, not a Final Draft script, a document or a workbook. "
            "If it came from a link, open the link and download the file itself."
        )
    if layout != Layout() or is_list_text(text, name):
        return read_text_list(text, warnings, lossy=not is_unicode(data), title=_stem(name), layout=layout)
    document = read_final_draft(text) if is_xml(text) else read_fountain(text)
    return _screenplay(document, name, warnings)


def _paged(data: bytes, name: str) -> Screenplay:
    document, places = read_document(data)

    def read(document: Document) -> Screenplay:
        with places.in_refusals():
            screenplay = _screenplay(document, name, [])
        return replace(screenplay, warnings=places.locate(screenplay.warnings))

    def reread(headings: Iterable[str]) -> Screenplay | None:
        better = with_known_headings(document, headings)
        return read(better) if better else None

    screenplay = read(document)
    return screenplay if screenplay.outlined else replace(screenplay, reread=reread)


@seldom_collecting()
def _screenplay(document: Document, name: str, warnings: list[Notice]) -> Screenplay:
    drop_omitted(document)
    outlined = divide(document, title=document.title or _stem(name))
    warnings += document.warnings + _heading_like(document)

    opening, *groups = _by_heading(document.elements)
    cast = Cast(document.elements)
    scenes: list[ScriptScene] = []
    before = opening
    for heading, *body in groups:
        scenes.append(
            _scene(heading, [*_fade_in_after(before), *body], [] if scenes else opening, cast, warnings)
        )
        before = body
    if not scenes:
        raise Invalid(
            "No scene headings were found. A scene starts with a line such as “INT. KITCHEN - DAY”, "
            "or with any line that begins with a full stop, such as “.THE ROOF”."
        )
    title = document.title or _stem(name)
    return Screenplay(
        title=within(title, limits.LINE_LENGTH, "the title", 1),
        author=within(document.author, limits.LINE_LENGTH, "the author's name", 1),
        scenes=tuple(scenes),
        warnings=capped(warnings),
        outlined=outlined,
    )


def _stem(name: str) -> str:
    return " ".join(clean(PurePath(name).stem).split())


def _by_heading(elements: list[Element]) -> list[list[Element]]:
    """What comes before the first heading, and then each heading with what follows it."""
    groups: list[list[Element]] = [[]]
    for element in elements:
        if element.kind is Kind.HEADING:
            if element.transition:
                groups[-1].append(Element(Kind.TRANSITION, element.transition, element.line))
            groups.append([])
        groups[-1].append(element)
    if (count := len(groups) - 1) > limits.SCENES_PER_ISSUE:
        raise Invalid(f"The script has {count:,} scenes, and the limit is {limits.SCENES_PER_ISSUE:,}.")
    return groups


def _fade_in_after(elements: list[Element]) -> list[Element]:
    """A FADE IN that stands above a heading belongs under it."""
    last = takewhile(lambda each: each.kind is Kind.TRANSITION or is_transition(each.text), elements[::-1])
    return [each for each in last if transitions_in([each]) == [FADE_IN]]


def _scene(
    heading: Element, body: list[Element], opening: list[Element], cast: Cast, warnings: list[Notice]
) -> ScriptScene:
    line = heading.line
    slugline = within(heading.text, limits.LINE_LENGTH, "the scene heading", line)
    within(heading.number or "", limits.LABEL_LENGTH, "the scene number", line)
    beats = beats_of(body)
    action = "\n\n".join(beat.text for beat in beats if isinstance(beat, Action))
    within(action, limits.TEXT_LENGTH, "the action of this scene", line)
    shots = [shot_of_row(row, cast, setting=slugline) for row in heading.rows or ()]
    shots = shots or break_down(beats, cast, setting=slugline)
    if not beats and not heading.rows:
        stated = transitions_in(body)
        ending = next((each for each in reversed(stated) if each != FADE_IN), "")
        shots = [replace(shots[0], fades_in=stated[:1] == [FADE_IN], transition=ending)]
    description = action or shots[0].description

    prologue: list[ScriptShot] = []
    if opening_beats := beats_of(opening):
        prologue = break_down(opening_beats, cast, setting=slugline)
        shots = prologue + shots
        first = next(element for element in opening if element.kind is not Kind.TRANSITION)
        message = "The text before the first scene heading became the opening shots of the first scene."
        warnings.append(Notice(first.line, message))
    if len(shots) > limits.SHOTS_PER_SCENE:
        message = (
            f"This scene has {len(shots):,} beats, joined into the limit of {limits.SHOTS_PER_SCENE} shots."
        )
        warnings.append(Notice(line, message))
        shots, prologue = fit(shots), []

    people: list[str] = []
    for shot in shots:
        within(shot.description, limits.TEXT_LENGTH, "a shot of this scene", line)
        check_entries(shot.dialogue, limits.SPEECHES_PER_LIST, "a shot of this scene", "speeches", line)
        people += shot.characters
        people += [name for speech in shot.dialogue for name in cast.speakers(speech.character)]
    characters = tuple(dict.fromkeys(people))
    check_entries(characters, limits.NAMES_PER_LIST, "this scene", "characters", line)
    scene = ScriptScene(heading.number, slugline, description, characters, tuple(shots), len(prologue))
    if heading.number and _STORYBOARDER_ID.fullmatch(heading.number):
        return replace(scene, number=None, storyboarder_id=heading.number)
    return scene


def _heading_like(document: Document) -> list[Notice]:
    return [
        Notice(element.line + offset, f"{excerpt(text)} looks like a scene heading, but was read as {role}.")
        for element in document.elements
        if (role := {Kind.ACTION: "action", Kind.CUE: "a name", Kind.SHOT: "a shot"}.get(element.kind))
        for offset, text in enumerate(element.text.split("\n"))
        if looks_like_heading(text) and not (element.forced and not offset)
    ]
