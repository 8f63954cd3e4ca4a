"""A script as the importers deliver it, whichever format it came in. Every value is within `limits`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

#: The length of a fade or a dissolve when nothing says otherwise.
TRANSITION_SECONDS = 1


@dataclass(frozen=True)
class Notice:
    """Something that the writer should know about a line of the file."""

    line: int
    message: str
    #: Where to look in a file that has no numbered lines: "page 3". `line` then only gives the order.
    place: str = ""

    @property
    def where(self) -> str:
        return self.place or f"line {self.line}"


def capped(notices: list[Notice], most: int = 200) -> tuple[Notice, ...]:
    """The notices in the file's order. Past `most`, one more says how many are left."""
    ordered = sorted(notices, key=lambda notice: notice.line)
    if rest := ordered[most:]:
        return (*ordered[:most], Notice(rest[0].line, f"There are {len(rest):,} more warnings from here on."))
    return tuple(ordered)


@dataclass(frozen=True)
class Speech:
    character: str
    line: str
    #: The delivery, without its brackets: "whispering", "V.O.".
    manner: str = ""


@dataclass(frozen=True)
class Row:
    """What a row of a list says of a shot or a scene. Fields are named as on the board."""

    line: int = 0
    place: str = ""
    #: The fields that it gives a value for. Any other value is the reader's guess.
    stated: tuple[str, ...] = ()
    #: Those whose cell is empty.
    blank: tuple[str, ...] = ()
    #: From an exported list: the record's id, its `lists.revision`, and the fields edited since.
    id: str = ""
    revision: str = ""
    edited: tuple[str, ...] = ()
    #: A length that depends on the board's frame rate, as seconds of timecode and frames.
    timecode: tuple[int, int] | None = None
    fade_in_frames: int | None = None
    transition_frames: int | None = None

    def notice(self, message: str) -> Notice:
        return Notice(self.line, message, self.place)


@dataclass(frozen=True)
class Column:
    """A column of a list, and how it was read."""

    sheet: str
    letter: str
    name: str
    #: One of `lists.columns.FIELDS`, or blank if it is left out.
    field: str
    samples: tuple[str, ...]


@dataclass(frozen=True)
class ScriptShot:
    description: str
    #: One of the sizes in `media_jobs.backends.orders.Staging`, or blank.
    size: str = ""
    #: Who is seen. A voice-over speaks in `dialogue` without being here.
    characters: tuple[str, ...] = ()
    dialogue: tuple[Speech, ...] = ()
    #: An estimate from the length of the action and the dialogue.
    seconds: float = 4.0
    #: These are blank unless the script states them. See `directions`.
    lens: str = ""
    angle: str = ""
    movement: str = ""
    sound: str = ""
    fades_in: bool = False
    #: How it ends.
    transition: str = ""
    #: For a shot of talk or a reaction, how the last action left its people.
    pose: str = ""
    #: The rest count only in a `partial` import.
    label: str = ""
    direction: str = ""
    notes: str = ""
    row: Row | None = None


@dataclass(frozen=True)
class ScriptScene:
    #: The writer's scene number, or None where the script gives none.
    number: str | None
    slugline: str
    description: str
    characters: tuple[str, ...]
    #: At least one.
    shots: tuple[ScriptShot, ...]
    #: How many of the shots come from text before the script's first heading.
    opening_shots: int = 0
    row: Row | None = None
    #: What Storyboarder wrote into the script in the place of a number, such as 2-50YWC.
    storyboarder_id: str = ""


@dataclass(frozen=True)
class Screenplay:
    title: str
    scenes: tuple[ScriptScene, ...]
    warnings: tuple[Notice, ...] = ()
    author: str = ""
    #: It has no scene headings, and was divided by its acts, scenes or sections, or not at all.
    outlined: bool = False
    #: It may hold only some of a board's shots, so importing it omits and reorders nothing.
    partial: bool = False
    #: For a list: its columns, and every sheet of its workbook.
    columns: tuple[Column, ...] = ()
    sheets: tuple[str, ...] = ()
    #: The file's encoding can't hold every letter, so saving it may have replaced some.
    lossy: bool = False
    #: For a PDF or a Word file: given the last draft's headings, a better reading, if they allow one.
    reread: "Callable[[Iterable[str]], Screenplay | None] | None" = field(
        default=None, compare=False, repr=False
    )
