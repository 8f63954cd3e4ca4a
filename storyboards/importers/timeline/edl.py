"""Reads the picture events of a CMX 3600 edit list. Only their record times count."""

import io
import re
from dataclasses import dataclass, field
from fractions import Fraction

from media_jobs.common.errors import Invalid
from storyboards.importers.timeline.clips import (
    Clip,
    Timeline,
    check_count,
    dissolved,
    file_name,
    may_be_dissolve,
    shifted,
    traced,
)

_TIMECODE = r"[0-9]{1,2}(?:[:;.,][0-9]{2}){2}[:;.,][0-9]{2,3}"
#: Matched against a line whose white space has been collapsed. A reel's name may hold spaces.
_EVENT = re.compile(
    r"(?P<number>[0-9]+) (?P<reel>.{1,250}?) (?P<channels>[AV0-9/]{1,20}|B|NONE) "
    r"(?P<kind>C|D|W[0-9]*|K(?: ?[BO])?) (?:\(F\) )?(?:(?P<frames>[0-9]{1,6}) )?"
    rf"{_TIMECODE} {_TIMECODE} (?P<start>{_TIMECODE}) (?P<end>{_TIMECODE})(?: .*)?"
)
_NUMBERED = re.compile(r"[0-9]{3,6}(?: |$)")
_CLIP_NAME = re.compile(r"(?:FROM|TO|KEY) CLIP NAME: ?(.*)")
_BLACK = ("BL", "BLK", "BLACK")
#: How many frame numbers a minute of drop-frame timecode skips.
_DROPPED = {Fraction(30000, 1001): 2, Fraction(60000, 1001): 4}


@dataclass
class _Event:
    line: int
    number: str
    reel: str
    is_picture: bool
    #: C for a cut, D for a dissolve, W for a wipe and K for a key.
    kind: str
    #: Of its transition, which starts where it does.
    frames: int
    start: str
    end: str
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return next((match[1] for note in self.notes if (match := _CLIP_NAME.match(note))), "")

    @property
    def is_black(self) -> bool:
        return self.reel.upper() in _BLACK


def read_edl(text: str, rate: Fraction | None) -> Timeline:
    events = _events(text)
    if not events:
        raise Invalid(
            "The file is an EDL with no events."
            if text.lstrip().startswith("TITLE:")
            else "This is not a timeline. Export it as OpenTimelineIO, Final Cut 7 XML or a CMX 3600 EDL."
        )
    if rate is None:
        raise Invalid("An EDL doesn't state its frame rate, so it has to be given.")
    # Later FCM lines are about the sources.
    mode = re.search(r"FCM:\s*(NON)?", text)
    is_drop = bool(mode and not mode[1]) or ";" in events[0].start
    spans = [[_frame(code, each, rate, is_drop) for code in (each.start, each.end)] for each in events]
    #: None is black.
    row: list[Clip | None] = []
    others = 0
    for event, (start, end) in zip(events, spans, strict=True):
        if end < start:
            raise Invalid(f"Line {event.line}: the event ends at {event.end}, before it starts.")
        if not event.is_picture:
            continue
        clip = None if event.is_black else _clip(event, start / rate, end / rate)
        before = row[-1] if row and row[-1] and row[-1].end == start / rate else None
        if event.kind == "D" and may_be_dissolve(_effect(event)):
            left, clip = dissolved(
                before, clip, start=start, frames=min(event.frames, end - start), rate=rate
            )
            if left:
                row[-1] = left
        elif event.kind in ("D", "W"):
            others += 1
        elif start == end and before and clip and event.name in ("", before.name):
            continue  # It only says what a transition starts from.
        row.append(clip)
    clips = (clip for clip in row if clip and clip.end > clip.start)
    return Timeline(list(shifted(clips, -min(start for start, _ in spans) / rate)), others)


def _events(text: str) -> list[_Event]:
    events: list[_Event] = []
    for number, raw in enumerate(io.StringIO(text, newline=None), 1):
        line = " ".join(raw.split())
        if match := _EVENT.fullmatch(line):
            check_count(len(events) + 1)
            events.append(
                _Event(
                    line=number,
                    number=match["number"],
                    reel=match["reel"],
                    is_picture="V" in match["channels"] or match["channels"] == "B",
                    kind=match["kind"][0],
                    frames=int(match["frames"] or 0),
                    start=match["start"],
                    end=match["end"],
                )
            )
        elif _NUMBERED.match(line) and (events or re.search(_TIMECODE, line)):
            raise Invalid(f"Line {number}: the EDL's event is damaged or cut short.")
        elif events and line and not line.startswith(("FCM:", "M2 ")):
            events[-1].notes.append(line.lstrip("* "))
    for index, event in enumerate(events):
        if event.kind != "C":
            _share_notes(events[index - 1] if index else None, event)
    return events


def _share_notes(outgoing: _Event | None, incoming: _Event) -> None:
    """A transition takes two lines, and the notes of both come after the second."""
    names_both = any(note.startswith(("TO CLIP", "KEY CLIP")) for note in incoming.notes)
    if not names_both and (incoming.kind == "K" or (outgoing and outgoing.is_black)):
        return
    theirs = [note for note in incoming.notes if note.startswith("FROM ")]
    incoming.notes = [note for note in incoming.notes if not note.startswith("FROM ")]
    if (
        outgoing
        and not outgoing.notes
        and (outgoing.number == incoming.number or outgoing.start == outgoing.end)
    ):
        outgoing.notes = theirs


def _clip(event: _Event, start: Fraction, end: Fraction) -> Clip:
    """A locator is someone's comment, which may name any shot."""
    notes = (note for note in event.notes if not note.startswith(("LOC:", "CONTINUED:")))
    return traced(event.name or event.reel, " ".join([*map(file_name, notes), event.reel]), start, end)


def _effect(event: _Event) -> str:
    return next((note for note in event.notes if note.startswith(("EFFECT", "BLEND"))), "")


def _frame(timecode: str, event: _Event, rate: Fraction, is_drop: bool) -> int:
    hours, minutes, seconds, frame = map(int, re.split("[:;.,]", timecode))
    if frame >= round(rate) or (is_drop and rate not in _DROPPED):
        kind = "drop-frame timecode" if is_drop and rate not in _DROPPED else "timecode"
        raise Invalid(
            f"Line {event.line}: there is no {kind} {timecode} at {round(float(rate), 3):g} frames a second. "
            "Give the EDL's own frame rate, or import Final Cut XML, which states it."
        )
    minutes += 60 * hours
    dropped = _DROPPED[rate] * (minutes - minutes // 10) if is_drop else 0
    return (60 * minutes + seconds) * round(rate) + frame - dropped
