"""The paragraphs of a screenplay, which is all that the reader of a format has to find."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from enum import Enum, auto

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.screenplay import Notice


class Kind(Enum):
    HEADING = auto()
    ACTION = auto()
    SHOT = auto()
    CUE = auto()
    PARENTHETICAL = auto()
    DIALOGUE = auto()
    TRANSITION = auto()


@dataclass(slots=True)
class Element:
    kind: Kind
    text: str
    line: int
    #: A heading's scene number.
    number: str | None = None
    #: The writer marked it as action, so a likeness to a heading is no mistake.
    forced: bool = False
    #: For a heading, the rows of the table under it, each of which is a shot.
    rows: "list[TableRow] | None" = None
    #: For a heading, a transition that was written on its line.
    transition: str = ""


@dataclass
class TableRow:
    #: These also stand in the document's own list.
    elements: list[Element] = field(default_factory=list)
    sounds: list[str] = field(default_factory=list)
    seconds: float | None = None


@dataclass
class Document:
    elements: list[Element] = field(default_factory=list)
    title: str = ""
    author: str = ""
    warnings: list[Notice] = field(default_factory=list)
    #: The titles of sections and acts. They aren't story, but they divide a script that has no headings.
    sections: list[Element] = field(default_factory=list)


def within(text: str, limit: int, what: str, line: int) -> str:
    """The text, unless it is past its limit."""
    if len(text) > limit:
        raise Invalid(f"Line {line}: {what} is longer than the limit of {limit:,} characters.", line=line)
    return text


def check_entries(entries: Sized, limit: int, holder: str, what: str, line: int) -> None:
    if (count := len(entries)) > limit:
        raise Invalid(f"Line {line}: {holder} has {count:,} {what}, and the limit is {limit:,}.", line=line)


def check_line_count(count: int) -> None:
    if count > limits.SCRIPT_LINES:
        raise Invalid(f"The script has more than the limit of {limits.SCRIPT_LINES:,} lines.")


def guessed(lines: Sequence[tuple[int, str]], reading: str) -> list[Notice]:
    """One notice for a guess that was made on each of these lines, or none if there are none."""
    if not lines:
        return []
    (first, text), *others = lines
    message = f"{excerpt(text)} {reading}"
    if others:
        message += f" The same goes for {len(others):,} more like it."
    return [Notice(first, message)]


def excerpt(text: str) -> str:
    """The start of a line, in quotes, for a message."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"
