"""The two-column script of a commercial or a documentary: what is seen, beside what is heard."""

import re
from collections.abc import Callable
from typing import NamedTuple

from storyboards import limits
from storyboards.importers.camera import is_transition
from storyboards.importers.cues import is_cue
from storyboards.importers.documents.lines import Line
from storyboards.importers.documents.word_file import Paragraph, Table
from storyboards.importers.elements import Document, Element, Kind, TableRow, excerpt, within
from storyboards.importers.screenplay import Notice
from storyboards.importers.sluglines import is_heading, split_number

_VIDEO = re.compile(
    r"\b(?:v[ií]d[eé]o|visuals?|visuel|vision|pictures?|images?|imagen|bild|видео(?:ряд)?)\b|画面|映像", re.I
)
_AUDIO = re.compile(
    r"\b(?:[aá]udio|sound|narration|dialogue|voice[ -]?over|v\.?o|son|sonido|ton|звук|аудио)\b|声音|音声",
    re.I,
)
_TIME = re.compile(r"\b(?:time|timing|duration|length|secs?|seconds)\b", re.I)
_SECONDS = r"(?:(\d{1,2})?:)?(\d{1,3}(?:\.\d{1,2})?) ?(?:s|secs?|seconds|[\"”])?\.?"
_LENGTH = re.compile(rf"\(?{_SECONDS}(?: ?(?:[-–—]|to) ?{_SECONDS})?\)?", re.I)
_LABELLED = re.compile(r"([^:：.!?,]{1,40}(?:\([^()]{1,60}\))?|[A-Z. ]{1,20}) ?[:：](?!\d|//) ?(.*)")
SOUND = re.compile(r"(?:SFX|FX|SOUND(?: EFFECTS?)?|MUSIC|MX|NATS?(?: SOUND)?|AMBIEN[CT]E?|JINGLE)\b", re.I)
# As in "Client: Mill Lane".
_FIELD = re.compile(r"[^\W\d]+(?: [^\W\d]+)?:")
NARRATOR = re.compile(r"V[./]?O\.?|VOICE[ -]?OVER|NARRATION", re.I)
OFF_SCREEN = re.compile(r"ANN(?:OUNCE|C)R|[AFM]VO")

LinesOf = Callable[[Paragraph], list[Line]]


class Columns(NamedTuple):
    video: int
    audio: int
    time: int | None = None


def read_audio_video(blocks: list[Paragraph | Table], lines_of: LinesOf, document: Document) -> bool:
    """Read the document a row to a shot, if it is such a script."""
    tables = [block for block in blocks if not isinstance(block, Paragraph)]
    outside = [block.text.strip() for block in blocks if isinstance(block, Paragraph)]
    named = next(filter(None, (_header(row) for table in tables for row in table[:5])), None)
    pairs = [row for table in tables for row in table if len(row) == 2]
    inside = sum(len(_text(cell)) for table in tables for row in table for cell in row)
    spoken = sum(is_cue(_text(row[0]).rstrip(":")) for row in pairs)
    if not named and (not pairs[1:] or 2 * spoken > len(pairs) or inside < 2 * sum(map(len, outside))):
        return False
    if any(map(is_heading, outside)) and inside < sum(map(len, outside)):
        return False

    script = _Script(document, None if named else Columns(0, 1))
    for block in blocks:
        if isinstance(block, Paragraph):
            script.between += lines_of(block)
            continue
        for row in block:
            if columns := _header(row):
                script.columns = columns
            else:
                script.row([[line for each in cell for line in lines_of(each)] for cell in row])
    script.leave_out(script.between)
    if not named:
        script.warn(1, "The table has no header. Its left column was read as video, and its right as audio.")
    return True


def _text(cell: list[Paragraph]) -> str:
    return " ".join(paragraph.text for paragraph in cell).strip()


def _header(row: list[list[Paragraph]]) -> Columns | None:
    return columns_named([_text(cell) for cell in row])


def columns_named(header: list[str]) -> Columns | None:
    names = [text if len(text) <= 40 and len(text.split()) <= 5 else "" for text in header]
    video, audio, time = (
        next((index for index, name in enumerate(names) if pattern.match(name)), None)
        for pattern in (_VIDEO, _AUDIO, _TIME)
    )
    if video is None or audio is None or re.search(r"[:.] ?\w{2}|\w{3}\.$", names[video] + names[audio]):
        return None
    return Columns(video, audio, time)


class _Script:
    def __init__(self, document: Document, columns: Columns | None) -> None:
        self.document = document
        self.columns = columns
        #: The lines since the last row, which may name the next scene.
        self.between: list[Line] = []
        #: Those of the current scene.
        self.rows: list[TableRow] = []
        self.speaker = ""
        self.guessed_speaker = False

    def row(self, cells: list[list[Line]]) -> None:
        if not self.columns or len(cells) <= max(self.columns.video, self.columns.audio):
            self.between += [line for cell in cells for line in cell]
            return
        video, audio = cells[self.columns.video], cells[self.columns.audio]
        if not video and not audio:
            return
        if video and is_heading(video[0].text):
            self.between.append(video.pop(0))
        start = min((line.index for line in video + audio), default=None)
        if start is None:
            return
        self._scene(start)
        time = self.columns.time
        timing = " ".join(line.text for line in cells[time]) if time is not None and cells[time:] else ""
        # A row with no picture of its own plays over the one before.
        if video or not self.rows:
            self.rows.append(TableRow(seconds=_seconds(timing)))
        elif self.rows[-1].seconds:
            self.rows[-1].seconds += _seconds(timing) or 0
        for line in video:
            self._add(Kind.TRANSITION if is_transition(line.text) else Kind.ACTION, line.text, line.index)
        self._audio(audio)
        within("; ".join(self.rows[-1].sounds), limits.TEXT_LENGTH, "the sound of this row", start)

    def leave_out(self, lines: list[Line]) -> None:
        if lines:
            more = f", with the {len(lines) - 1:,} after it" if lines[1:] else ""
            self.warn(
                lines[0].index,
                f"{excerpt(lines[0].text)} is in no row of the script, and was left out{more}.",
            )

    def warn(self, index: int, message: str) -> None:
        self.document.warnings.append(Notice(index, message))

    def _scene(self, index: int) -> None:
        document, lines = self.document, self.between
        self.between = []
        if not document.elements and lines and not is_heading(lines[0].text):
            titled = next((line for line in lines if line.text.lower().startswith("title:")), lines[0])
            document.title = re.sub(r"^title: ?", "", titled.text, flags=re.I).strip('"“”')
            lines.remove(titled)
        if lines and (is_heading(lines[-1].text) or _names_a_scene(lines[-1].text)):
            line = lines.pop()
            text, number = split_number(line.text)
            self.rows = []
            document.elements.append(Element(Kind.HEADING, text, line.index, number, rows=self.rows))
        elif not document.elements:
            document.elements.append(
                Element(Kind.HEADING, document.title or "SCENE 1", index, rows=self.rows)
            )
        self.leave_out(lines)

    def _audio(self, lines: list[Line]) -> None:
        named = heard = False
        for line, below in zip(lines, [*lines[1:], None], strict=False):
            text, label = line.text, _LABELLED.fullmatch(line.text)
            bare = text.strip("()[] ")
            if (sound := SOUND.match(bare)) and (sound[0].isupper() or label or bare != text):
                self.rows[-1].sounds.append(bare)
                heard = bare.endswith(":")
                continue
            if label and _is_name(label[1].partition("(")[0]):
                self._cue(label[1], line)
                text, named, heard = label[2], True, False
            elif below and is_cue(text) and not below.text.isupper():
                self._cue(text, line)
                text, named, heard = "", True, False
            elif heard or (bare != text and text[0] in "([" and text[-1] in ")]" and not (named and below)):
                self.rows[-1].sounds.append(bare)
                continue
            elif not named:
                self._cue(self.speaker or "VO", line)
                named = True
                if not self.guessed_speaker:
                    self.guessed_speaker = True
                    rule = "Such lines go to the last speaker, or to a narrator."
                    self.warn(line.index, f"{excerpt(text)} names no speaker. {rule}")
            if text:
                is_manner = text.startswith("(") and text.endswith(")")
                self._add(Kind.PARENTHETICAL if is_manner else Kind.DIALOGUE, text.strip('"“”'), line.index)

    def _cue(self, name: str, line: Line) -> None:
        self.speaker = name = name.strip()
        if NARRATOR.fullmatch(name):
            name = "NARRATOR (V.O.)"
        elif OFF_SCREEN.fullmatch(name.upper()):
            name += " (V.O.)"
        self._add(Kind.CUE, re.sub(r" V\.?O\.?$", " (V.O.)", name), line.index)

    def _add(self, kind: Kind, text: str, index: int) -> None:
        if text:
            self.rows[-1].elements.append(element := Element(kind, text, index))
            self.document.elements.append(element)


def _is_name(text: str) -> bool:
    return text.isupper() or (text.istitle() and len(text.split()) <= 2)


def _names_a_scene(text: str) -> bool:
    return len(text) <= 80 and not text.endswith((".", "!", "?")) and not _FIELD.match(text)


def _seconds(timing: str) -> float | None:
    """The length that "4s" or "0:04-0:09" gives. "0:04" alone may be either a start or a length."""
    found = _LENGTH.fullmatch(timing)
    if not found or (":" in timing and not found[4]):
        return None
    first = 60 * int(found[1] or 0) + float(found[2])
    seconds = 60 * int(found[3] or 0) + float(found[4]) - first if found[4] else first
    return seconds if 0 < seconds <= 600 else None
