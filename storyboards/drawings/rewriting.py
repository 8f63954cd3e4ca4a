"""A three-way merge of words and lengths: between the last import, the board and this import."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from storyboards.importers.drawings.sheets import Sheet
from storyboards.models import TimedBy
from storyboards.revisions.board import Entry
from storyboards.revisions.merging import WRITTEN, merge_guesses, merge_text

Fields = Mapping[str, Any]


def fields_of(sheet: Sheet, frames: int) -> dict[str, Any]:
    return {
        "description": sheet.shot.description,
        "dialogue": [asdict(speech) for speech in sheet.shot.dialogue],
        "characters": list(sheet.shot.characters),
        "notes": sheet.notes,
        "duration_frames": frames,
    }


def merge_words(entry: Entry, fields: Fields) -> bool:
    """As a draft does, with the same conflicts. Returns whether the import had changed any."""
    last = entry.imported.setdefault("fields", dict(fields))
    as_drafted = Entry(entry.values, script=last, conflicts=entry.conflicts)
    changed = merge_text(as_drafted, {name: fields[name] for name in WRITTEN if name in fields})
    if changed and "characters" in fields:
        merge_guesses(as_drafted, {"characters": fields["characters"]})
    return changed


def merge_settings(shot: Entry, fields: Fields, seconds: float) -> Iterator[str]:
    """Take in a board's notes and length. Yields those that the shot keeps, as someone changed them too."""
    last = shot.imported["fields"]
    # By the seconds, since the frame rate may have changed.
    stated = {"notes": fields["notes"] != last["notes"], "duration_frames": seconds != last.get("seconds")}
    for name in (name for name, changed in stated.items() if changed):
        is_length = name == "duration_frames"
        if shot.values[name] in (last[name], fields[name]) or (is_length and shot.timed_by != TimedBy.PERSON):
            shot.values[name] = fields[name]
            shot.timed_by = TimedBy.PERSON if is_length else shot.timed_by
        else:
            yield "length" if is_length else name
        last[name] = fields[name]
    last["seconds"] = seconds
