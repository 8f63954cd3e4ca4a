"""A storyboard as plain data, for a draft to be merged into."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

#: The fields that a script fills in.
SCENE_FIELDS = ("slugline", "description", "characters")
#: Those of a shot's that a script may state, and mostly doesn't. Each with its blank.
STATED = {
    "lens": "",
    "angle": "",
    "movement": "",
    "sound": "",
    "transition": "",
    "fade_in_frames": None,
    "cutaway": False,
}
SHOT_FIELDS = ("description", "dialogue", "size", "characters", "pose", "duration_frames", *STATED)
#: Those that only a shot list fills in.
LISTED = ("direction", "notes", "transition_frames")

#: The key in `conflicts` for a scene or shot that the draft cuts and an artist has worked on.
CUT = "omitted"


@dataclass
class Entry:
    """A scene or a shot.

    `script` holds its fields as the last draft had them, and is empty if no draft has. It also holds:

    index     its place in that draft's scenes, or in its scene's shots
    number    for a scene, the writer's number
    opening   for a scene, how many of its shots came before the script's first heading
    scene     for a shot, the id of the scene that the writer put it in
    cut       true if a draft has dropped it since
    adopted   true if it was made by hand, and a draft was matched to it later
    withheld  the stated fields that were noted and not written. See `merging.merge_stated`
    """

    values: dict[str, Any]
    id: UUID = field(default_factory=uuid4)
    label: str = ""
    script: dict[str, Any] = field(default_factory=dict)
    conflicts: dict[str, Any] = field(default_factory=dict)
    omitted: bool = False
    #: For a shot, the scene that it is in now.
    scene: UUID | None = None
    #: Whether it holds an artist's work that `values` don't show, such as a drawing.
    worked_on: bool = False
    #: For a shot that was split or merged, these take the place of `script`. See `passages`.
    passages: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: For a shot, where its length came from: "estimate", "dialogue" or "person".
    timed_by: str = "estimate"
    #: For a shot, its `LISTED` fields, which are among its `values` only while a list or drawings are merged.
    unscripted: dict[str, Any] = field(default_factory=dict)
    #: What shot lists have said of it. See `partial.cells`.
    listed: dict[str, Any] = field(default_factory=dict)
    #: What imports of drawings have given it. See `drawings.pairing`.
    imported: dict[str, Any] = field(default_factory=dict)
    #: For each of its `conflicts` that no draft raised, what did. See `sources`.
    conflict_sources: dict[str, str] = field(default_factory=dict)

    @property
    def origin(self) -> dict[str, Any]:
        """Its `script`, or the first of its passages."""
        return self.script or min(self.passages.values(), key=lambda each: each["index"], default={})

    @property
    def in_last_draft(self) -> bool:
        return bool(self.script) and not self.script.get("cut")


@dataclass(frozen=True)
class DraftScene:
    """A scene of the new draft, with its fields and its shots' named as on the board."""

    fields: dict[str, Any]
    shots: list[dict[str, Any]]
    number: str | None
    opening: int


@dataclass
class Board:
    #: Every scene and shot, deleted ones too.
    scenes: dict[UUID, Entry] = field(default_factory=dict)
    shots: dict[UUID, Entry] = field(default_factory=dict)
    #: The order of the scenes that are not deleted.
    order: list[UUID] = field(default_factory=list)
    #: The order of each scene's shots. A deleted scene keeps its list.
    shot_order: defaultdict[UUID, list[UUID]] = field(default_factory=lambda: defaultdict(list))

    def lists(self, shot: Entry) -> bool:
        """Whether the shot is in its scene's order, as it is unless it was itself deleted or omitted."""
        return shot.scene is not None and shot.id in self.shot_order[shot.scene]


def last_and_cut(entries: Collection[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Those that the last draft had, in its order, and those that only an earlier one had."""
    scripted = sorted((entry for entry in entries if entry.script), key=lambda entry: entry.script["index"])
    return [entry for entry in scripted if entry.in_last_draft], [e for e in scripted if not e.in_last_draft]
