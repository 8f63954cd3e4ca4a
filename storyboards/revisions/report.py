"""What a draft does to a board."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from storyboards.importers.screenplay import Column, Notice
from storyboards.revisions.wording import Span, compare


@dataclass
class ShotCounts:
    added: int = 0
    changed: int = 0
    moved: int = 0
    omitted: int = 0
    restored: int = 0


@dataclass(frozen=True)
class TextChange:
    """A text that the draft writes on the board. Dialogue is given as a text, with a speech to a line."""

    #: "scene" or "shot".
    kind: str
    label: str
    field: str
    #: None for a shot that is added or restored.
    before: str | None
    #: None for a shot that is omitted.
    after: str | None

    @property
    def spans(self) -> list[Span]:
        return compare(self.before or "", self.after or "")


@dataclass(frozen=True)
class Work:
    """A scene or shot that an artist has made, edited or given a picture."""

    #: "scene" or "shot".
    kind: str
    id: UUID
    label: str


@dataclass
class SceneChange:
    #: None for a scene that a preview would add.
    id: UUID | None
    #: Its place in the draft, from 0, by which a match is corrected. None if the draft doesn't have it.
    index: int | None
    slugline: str
    label: str = ""
    #: The heading and label of the board's scene beforehand. Blank for an added scene.
    former_slugline: str = ""
    former_label: str = ""
    shots: ShotCounts = field(default_factory=ShotCounts)
    #: Empty for an added scene, and for an omitted one.
    texts: list[TextChange] = field(default_factory=list)
    #: For an omitted scene, the artists' work that leaves the board with it.
    work: list[Work] = field(default_factory=list)


@dataclass(frozen=True)
class Clash:
    """A field that the writer and an artist both changed. The board keeps `mine` until someone decides."""

    #: "scene" or "shot".
    kind: str
    id: UUID
    scene: UUID
    label: str
    slugline: str
    field: str
    mine: Any
    #: The other value, and what brought it: "script", "list" or "drawings".
    script: Any
    source: str = "script"


@dataclass
class Changes:
    """Each scene is in one list, and may be in `moved` as well."""

    added: list[SceneChange] = field(default_factory=list)
    changed: list[SceneChange] = field(default_factory=list)
    unchanged: list[SceneChange] = field(default_factory=list)
    omitted: list[SceneChange] = field(default_factory=list)
    restored: list[SceneChange] = field(default_factory=list)
    #: In the draft, but deleted on the board, where they stay deleted.
    deleted: list[SceneChange] = field(default_factory=list)
    moved: list[SceneChange] = field(default_factory=list)


@dataclass(frozen=True)
class ImportReport:
    scenes: Changes
    #: All that are open after this draft, also those from earlier ones.
    conflicts: tuple[Clash, ...] = ()
    warnings: tuple[Notice, ...] = ()
    #: Given back to `import_script`, it lets the draft be applied only if it still does what this says.
    preview: str = ""
    #: For a list: how each column was read, and the sheets to choose from.
    columns: tuple[Column, ...] = ()
    sheets: tuple[str, ...] = ()

    @property
    def added(self) -> int:
        return len(self.scenes.added)

    @property
    def changed(self) -> int:
        return len(self.scenes.changed) + len(self.scenes.restored)

    @property
    def unchanged(self) -> int:
        return len(self.scenes.unchanged) + len(self.scenes.deleted)

    @property
    def omitted(self) -> int:
        return len(self.scenes.omitted)
