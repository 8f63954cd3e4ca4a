"""The shots of a script that says where they are, as a table does with its rows."""

from dataclasses import replace

from storyboards.importers.beats import Action, beats_of
from storyboards.importers.cast import Cast
from storyboards.importers.elements import TableRow
from storyboards.importers.screenplay import ScriptShot
from storyboards.importers.shots import break_down


def shot_of_row(row: TableRow, cast: Cast, *, setting: str) -> ScriptShot:
    beats = beats_of(row.elements)
    parts = break_down(beats, cast, setting=setting)
    seen = " ".join(beat.text for beat in beats if isinstance(beat, Action))
    return replace(
        parts[0],
        description=seen or parts[0].description,
        characters=tuple(dict.fromkeys(name for part in parts for name in part.characters)),
        dialogue=tuple(speech for part in parts for speech in part.dialogue),
        seconds=row.seconds or min(sum(part.seconds for part in parts), 600),
        sound="; ".join(row.sounds).replace(":;", ":") or parts[0].sound,
        transition=parts[-1].transition,
    )
