"""Divide a script that has no scene headings: by its scenes, its acts or its sections, or else not at all."""

from operator import attrgetter

from storyboards.importers.elements import Document, Element, Kind, guessed
from storyboards.importers.headings.divisions import division
from storyboards.importers.screenplay import Notice


def divide(document: Document, *, title: str) -> bool:
    """Give the document headings where it lacks them, and say whether it had none. Prose gets none."""
    if any(element.kind is Kind.HEADING for element in document.elements):
        _number_headings(document)
        return False
    story = sorted(
        [*document.elements, *filter(attrgetter("text"), document.sections)], key=attrgetter("line")
    )
    parts = {
        id(element): part for element in story if _may_divide(element) and (part := division(element.text))
    }
    if not (parts or document.title or any(element.kind is Kind.DIALOGUE for element in story)):
        return True
    by_scene = any(part.scene for part in parts.values())
    elements: list[Element] = []
    waiting: Element | None = None
    act = ""
    for element in story:
        if part := parts.get(id(element)):
            text = f"{act}, {element.text}" if act and not part.act else element.text
            act = part.act or act
            if waiting and part.scene and (earlier := division(waiting.text)) and earlier.scene:
                elements.append(waiting)
            waiting = Element(Kind.HEADING, text, element.line)
        elif element.kind is Kind.HEADING:
            waiting = waiting if by_scene else element
        else:
            elements += [waiting, element] if waiting else [element]
            waiting = None
    if waiting and id(story[-1]) in parts:
        elements.append(waiting)

    if headings := [(element.line, element.text) for element in elements if element.kind is Kind.HEADING]:
        document.warnings += guessed(headings, "starts a scene, since the script has no scene headings.")
    elif any(element.kind is not Kind.TRANSITION for element in elements):
        line = elements[0].line
        elements.insert(0, Element(Kind.HEADING, title or "Scene 1", line))
        document.warnings.append(Notice(line, "The script has no scene headings, so it became one scene."))
    document.elements = elements
    return True


def _may_divide(element: Element) -> bool:
    return element.kind in (Kind.HEADING, Kind.ACTION, Kind.SHOT) and not element.forced


def _number_headings(document: Document) -> None:
    """ "SCENE 2" numbers the heading under it. Among numbered headings, it is one itself."""
    elements = document.elements
    numbered = any(element.number for element in elements)
    kept: list[Element] = []
    guesses: list[tuple[int, str]] = []
    for element, following in zip(elements, [*elements[1:], None], strict=True):
        part = division(element.text) if element.kind is Kind.ACTION and not element.forced else None
        if part and following and following.kind is Kind.HEADING and (part.scene or part.act.endswith("集")):
            following.number = following.number or part.scene or None
            numbered = numbered or bool(part.scene)
            continue
        if part and part.scene and numbered:
            element.kind, element.number = Kind.HEADING, part.scene
            guesses.append((element.line, element.text))
        kept.append(element)
    document.elements = kept
    document.warnings += guessed(guesses, "was read as a scene heading.")
