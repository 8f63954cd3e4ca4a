"""What a back end is asked to make. An order is stored with its job, as JSON.

Models read the prompt. The built-in back ends read the layout, which says the same in structured form.
Fingerprints are hashes of this JSON, so a new field needs a default: defaults are left out of it, and
existing takes then stay current.
"""

from enum import StrEnum
from uuid import UUID

import msgspec


class Medium(StrEnum):
    IMAGE = "image"
    VIDEO = "video"
    AUDIO = "audio"

    @property
    def plural(self) -> str:
        return "speech" if self is Medium.AUDIO else f"{self}s"


class Value(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Immutable data that survives a trip through JSON."""


class Staging(Value, frozen=True, tag="frame"):
    """One picture: where it is, who is in it and how close the camera stands."""

    slugline: str = ""
    description: str = ""
    #: extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, or blank.
    size: str = ""
    characters: tuple[str, ...] = ()
    #: The way the subject faces or moves: left, right, neutral, or blank.
    direction: str = ""
    #: How its people are placed, and what they hold.
    pose: str = ""
    #: Such as 35mm.
    lens: str = ""
    #: eye-level, high, low, overhead, ground, dutch, or blank.
    angle: str = ""


class Balloon(Value, frozen=True):
    speaker: str
    text: str
    #: The writer's note on delivery, such as "whispered" or "off-panel".
    manner: str = ""


class PanelLayout(Value, frozen=True):
    staging: Staging
    caption: str = ""
    balloons: tuple[Balloon, ...] = ()
    sfx: str = ""


class PageLayout(Value, frozen=True, tag="page"):
    panels: tuple[PanelLayout, ...]


class CoverLayout(Value, frozen=True, tag="cover"):
    """A front cover, or a back cover, which carries no text."""

    staging: Staging
    back: bool = False
    masthead: str = ""
    #: As printed: "#3" or "Vol. 1".
    number: str = ""
    title: str = ""
    author: str = ""


class Cut(Value, frozen=True):
    """One shot of a reel. Its picture is the take in `slot`, or else a sketch of `staging`."""

    staging: Staging
    frames: int
    slot: UUID | None = None
    #: How the camera moves, such as "push-in".
    movement: str = ""
    #: The slot whose video, if it has one, plays in place of the picture.
    clip: UUID | None = None


class Reel(Value, frozen=True, tag="reel"):
    """A scene as a row of held pictures. It has at least one cut."""

    cuts: tuple[Cut, ...]
    #: Frames per second, as numerator and denominator.
    frame_rate: tuple[int, int]


class Line(Value, frozen=True):
    #: The words to say. Blank for a line that has none, which takes no time.
    text: str
    #: A name that the back end knows. In a brief it is blank for a default voice, and in an order never.
    voice: str = ""
    #: Which of the back end's default voices, counting round.
    voice_number: int | None = None


class Dialogue(Value, frozen=True, tag="dialogue"):
    """A shot's lines, in order. At least one has words."""

    lines: tuple[Line, ...]


Layout = Staging | PageLayout | CoverLayout | Reel | Dialogue


class Shows(StrEnum):
    CHARACTER = "character"
    COSTUME = "costume"
    PROP = "prop"
    PLACE = "place"
    STYLE = "style"


class ReferencePicture(Value, frozen=True):
    """The take in `slot` shows how someone or something looks. The result need not share its layout."""

    slot: UUID
    role: Shows
    #: The id and the name of the character, prop or place, or of whoever wears the costume.
    of: UUID | None = None
    name: str = ""


class Lora(Value, frozen=True):
    #: A file in the generator's LoRA folder.
    name: str
    strength: float = 1


class Order(Value, frozen=True):
    """Everything that decides the result. A video's layout is a `Reel`, and audio's a `Dialogue`."""

    medium: Medium
    prompt: str
    layout: Layout
    width: int
    height: int
    #: From 0 to 2**32 - 1.
    seed: int
    negative_prompt: str = ""
    #: Blank means the back end's configured model.
    model: str = ""
    steps: int | None = None
    guidance: float | None = None
    #: The slot whose take is the image to start from.
    start_from: UUID | None = None
    #: How far the result may stray from that image, from 0 to 1.
    strength: float | None = None
    #: How many pictures to make. Their seeds count up from `seed`. See `Backend.pictures_per_call`.
    count: int = 1
    #: The text of a preset's ComfyUI workflow, and what messages call it. Blank for the back end's own.
    workflow: str = ""
    workflow_name: str = ""
    #: In the order in which the prompt numbers them. There are only as many as `Backend.capacity` allows.
    references: tuple[ReferencePicture, ...] = ()
    loras: tuple[Lora, ...] = ()

    def singles(self) -> list["Order"]:
        """An order for each of its pictures."""
        seeds = ((self.seed + place) % 2**32 for place in range(self.count))
        return [msgspec.structs.replace(self, count=1, seed=seed) for seed in seeds]
