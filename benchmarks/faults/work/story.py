"""The screenplay that the clients work on. Every description names its scene or shot."""

import re
from collections.abc import Collection
from dataclasses import dataclass

PLACES = ("QUAY", "LOFT", "CELLAR", "ORCHARD", "CHAPEL", "FERRY", "MARKET", "QUARRY")
#: Drafts cut these scenes and bring them back. The others are in every draft.
OPTIONAL = PLACES[-2:]
#: Clients split and merge the shots of this scene, which are its *pieces*. The others keep their three.
RECUT = PLACES[-3]
BEATS = ("waits by a rusty crane", "lifts the heavy lantern", "runs after seven geese")


@dataclass(frozen=True)
class Target:
    """A scene or shot, as the clients first saw it."""

    id: str
    #: As in its routes: scenes or shots.
    kind: str
    name: str
    issue: str
    slot: str
    #: The scene that the script puts it in.
    home: str
    optional: bool
    #: The name of the shot that it continues.
    continues: str = ""
    series: str = ""
    #: It is the scene that is recut, or one of its pieces. Those all have the scene's name.
    recut: bool = False

    @property
    def path(self) -> str:
        return f"{self.kind}/{self.id}/"


def scene_name(issue: int, place: str) -> str:
    return f"{place.lower()}{issue}"


def shot_name(issue: int, place: str, beat: int) -> str:
    return f"{scene_name(issue, place)}{'abc'[beat]}"


def screenplay(issue: int, *, draft: int, cut: Collection[str] = ()) -> bytes:
    """Each draft changes one line in each scene, which clients never edit."""
    paragraphs = []
    for place in (place for place in PLACES if place not in cut):
        paragraphs.append(f"EXT. {place} - NIGHT")
        paragraphs += [
            f"Here {shot_name(issue, place, beat)} {action} in the {place.lower()}."
            for beat, action in enumerate(BEATS)
        ]
        paragraphs.append(f"RADIO (V.O.)\nHere {shot_name(issue, place, 2)} hears draft {draft}.")
    return "\n\n".join(paragraphs).encode()


def description(name: str, edit: int) -> str:
    return f"Here {name} after edit {edit}."


def subject_of(description: str) -> str:
    return match[1] if (match := re.match(r"Here (\w+)", description)) else ""


def edit_in(description: str) -> int:
    """The number of the edit that wrote it, or 0 for the text that the run began with."""
    return int(match[1]) if (match := re.search(r"after edit (\d+)", description)) else 0


def draft_in(line: str) -> int:
    return int(line.rpartition(" ")[2].rstrip("."))
