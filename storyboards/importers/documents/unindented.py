"""A document whose indents say nothing is read as the same words in a text file would be."""

from dataclasses import replace

from storyboards.importers.cues import is_cue
from storyboards.importers.documents.lines import Line
from storyboards.importers.elements import Document, Kind
from storyboards.importers.fountain import read_fountain
from storyboards.importers.sluglines import is_heading


def read_unindented(lines: list[Line], document: Document) -> None:
    typed: list[str] = []
    #: For each line of the text, the index of the line that it came from.
    sources: list[int] = []
    above = None
    for line in lines:
        if above and (above.kind or line.kind or _is_apart(above, line)):
            typed.append("")
            sources.append(line.index)
        typed.append(_as_fountain(line))
        sources.append(line.index)
        above = line

    def source(number: int) -> int:
        return sources[min(max(number, 1), len(sources)) - 1]

    found = read_fountain("\n".join(typed))
    document.elements += [replace(each, line=source(each.line)) for each in found.elements]
    document.warnings += [replace(each, line=source(each.line)) for each in found.warnings]
    document.title = document.title or found.title
    document.author = document.author or found.author


def _is_apart(above: Line, line: Line) -> bool:
    if line.apart is not None:
        return line.apart
    is_unanswered = (is_cue(above.text) and not is_heading(above.text)) or above.text.startswith("(")
    return not (is_unanswered or (above.full and line.text[0].islower()))


def _as_fountain(line: Line) -> str:
    if line.kind is not Kind.HEADING:
        return line.text
    text = line.text if is_heading(line.text) else f".{line.text}"
    return f"{text} #{line.number.replace(' ', '')}#" if line.number else text
