"""Reads the video tracks of Final Cut 7 XML (`xmeml`), which Premiere and Resolve write too."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from media_jobs.common.errors import Invalid
from media_jobs.common.text import printable
from storyboards import limits
from storyboards.importers.timeline.clips import (
    Clip,
    Timeline,
    check_count,
    check_depth,
    dissolved,
    file_name,
    may_be_dissolve,
    shifted,
    traced,
    trimmed,
)

_TRANSITION = "transitionitem"
_ITEMS = ("clipitem", "generatoritem", _TRANSITION)
_BLACK = ("slug", "black", "black video")
#: Premiere's Dip to Black, under the names that it is exported with.
_DIP = re.compile("dip to|fade in fade out", re.IGNORECASE)
_MAX_FRAME = 10**9


def read_final_cut(text: str) -> Timeline:
    root = _parse(text)
    reader = _Reader(root)
    nested = {reader.whole(each) for each in root.iterfind(".//clipitem/sequence")}
    sequences = {reader.whole(each) for each in root.iter("sequence")} - nested
    if len(sequences) != 1:
        raise Invalid(f"The file holds {len(sequences)} timelines. Export just the one that you want.")
    clips = reader.sequence(sequences.pop(), depth=0)
    return Timeline(clips, reader.transitions)


def _parse(text: str) -> Element:
    if text.count("<") > limits.TIMELINE_TAGS:
        raise Invalid(f"The XML has more than the limit of {limits.TIMELINE_TAGS:,} tags.")
    start = text.index("<") if "<" in text else 0
    try:
        root: Element = fromstring(text[start:])
    except DefusedXmlException as error:
        raise Invalid("The XML declares entities or refers to other files, which is not allowed.") from error
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, start)
        raise Invalid(f"The XML is damaged or cut short, at line {line}.") from error
    if root.tag == "fcpxml":
        raise Invalid(
            "This is FCPXML, from Final Cut Pro X. Export Final Cut 7 XML, OpenTimelineIO or an EDL."
        )
    if root.tag != "xmeml":
        raise Invalid(f"This is XML, but not a Final Cut 7 timeline: it starts with <{root.tag[:40]}>.")
    return root


class _Reader:
    def __init__(self, root: Element) -> None:
        self.transitions = 0
        self._items = 0
        self._defined = {
            (tag, each.get("id")): each
            for tag in ("file", "sequence")
            for each in root.iter(tag)
            if len(each)
        }

    def whole(self, element: Element) -> Element:
        """A file or a sequence is written out once, and elsewhere is only an id."""
        return element if len(element) else self._defined.get((element.tag, element.get("id")), element)

    def sequence(self, sequence: Element, depth: int) -> list[Clip]:
        """From the lowest track up."""
        check_depth(depth)
        if (rate := _rate(sequence)) is None:
            raise Invalid("The timeline has a sequence with no frame rate.")
        tracks = sequence.iterfind("media/video/track")
        return [clip for track in tracks for clip in _switched(track, self._track(track, rate, depth))]

    def _track(self, track: Element, rate: Fraction, depth: int) -> list[Clip]:
        items = [item for item in track if item.tag in _ITEMS]
        self._items += max(len(items), 1)  # A sequence that is nested many times counts each time.
        check_count(self._items)
        spans = [_span(items, index) for index in range(len(items))]
        parts = [self._clips(items, index, rate, depth) for index in range(len(items))]
        for index, item in enumerate(items):
            if item.tag != _TRANSITION:
                continue
            (start, end), alignment = spans[index], _text(item, "alignment")
            has_left = index > 0 and alignment != "start-black" and spans[index - 1][1] >= start
            has_right = index + 1 < len(items) and alignment != "end-black" and spans[index + 1][0] <= end
            left, right = parts[index - 1] if has_left else [], parts[index + 1] if has_right else []
            self._join(item, left, right, rate)
        return [clip for part in parts for clip in part]

    def _clips(self, items: list[Element], index: int, rate: Fraction, depth: int) -> list[Clip]:
        item = items[index]
        name, (start, end) = _text(item, "name"), (frame / rate for frame in _span(items, index))
        if item.tag == _TRANSITION or name.lower() in _BLACK:
            return []
        if (nested := item.find("sequence")) is not None:
            inner = self.sequence(nested := self.whole(nested), depth + 1)
            skipped = (
                max(_frame(item, "in"), 0) / (_rate(item) or _rate(nested) or rate)
                + _lead(items, index) / rate
            )
            return _switched(item, list(shifted(trimmed(inner, skipped, end - start), start)))
        return _switched(item, [traced(name, " ".join(self._traces(item)), start, end)])

    def _traces(self, item: Element) -> Iterator[str]:
        """Where an id may be, the likeliest first."""
        for file in map(self.whole, item.iterfind("file")):
            yield from (file_name(_text(file, "pathurl")), _text(file, "name"))
        yield from (_text(item, "name"), _text(item, "comments/mastercomment1"))

    def _join(self, transition: Element, left: list[Clip], right: list[Clip], rate: Fraction) -> None:
        """Note it on the last of the clips before it, and on the first of those after."""
        name = f"{_text(transition, 'effect/name')} {_text(transition, 'effect/effectid')}"
        if not may_be_dissolve(name):
            self.transitions += 1
            return
        start, end = _frame(transition, "start"), _frame(transition, "end")
        before, after = left[-1] if left else None, right[0] if right else None
        if before and after and _DIP.search(name):
            edit = _edit_of(transition)
            before, _ = dissolved(before, None, start=start, frames=edit - start, rate=rate)
            _, after = dissolved(None, after, start=edit, frames=end - edit, rate=rate)
        else:
            before, after = dissolved(before, after, start=start, frames=end - start, rate=rate)
        if before:
            left[-1] = before
        if after:
            right[0] = after


def _span(items: list[Element], index: int) -> tuple[int, int]:
    """In the sequence's frames. An end that lies under a transition is written as -1."""
    start, end = _frame(items[index], "start"), _frame(items[index], "end")
    if start < 0 and index > 0 and items[index - 1].tag == _TRANSITION:
        start = _edit_of(items[index - 1])
    if end < 0 and index + 1 < len(items) and items[index + 1].tag == _TRANSITION:
        end = _edit_of(items[index + 1])
    if not 0 <= start <= end:
        raise Invalid(f"The item {_name(items[index])} has an impossible place: frames {start} to {end}.")
    return start, end


def _lead(items: list[Element], index: int) -> int:
    """Under a transition, a clip's `in` is at that transition's start, this long before the edit."""
    if _frame(items[index], "start") >= 0:
        return 0
    return _edit_of(items[index - 1]) - _frame(items[index - 1], "start")


def _edit_of(transition: Element) -> int:
    start, end = _frame(transition, "start"), _frame(transition, "end")
    return {"start": start, "end": end}.get(
        _text(transition, "alignment").partition("-")[0], (start + end) // 2
    )


def _switched(element: Element, clips: list[Clip]) -> list[Clip]:
    is_off = _text(element, "enabled").upper() == "FALSE"
    return [replace(clip, enabled=False) for clip in clips] if is_off else clips


def _rate(element: Element) -> Fraction | None:
    if not (timebase := _text(element, "rate/timebase")):
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{1,20})?", timebase):
        raise Invalid(f"The timeline has an impossible frame rate: {timebase[:40]!r}.")
    is_ntsc = _text(element, "rate/ntsc").upper() == "TRUE"
    return Fraction(round(float(timebase)) * 1000, 1001) if is_ntsc else Fraction(timebase)


def _frame(item: Element, field: str) -> int:
    text = _text(item, field)
    if not re.fullmatch(r"-?[0-9]{1,10}(\.[0-9]{1,20})?", text) or abs(float(text)) > _MAX_FRAME:
        raise Invalid(f"The item {_name(item)} has no frame number for its {field}.")
    return round(float(text))


def _name(item: Element) -> str:
    return repr(printable(_text(item, "name") or _text(item, "effect/name"))[:100])


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()
