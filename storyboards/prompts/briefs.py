"""The brief: all that a target puts into a render. Its hash is the fingerprint.

Its `prompt` is in the first release's words, and must stay so, or every existing take goes stale. It is
only hashed: `wording` writes what a model reads. A new field needs a default, which stays out of the hash.
"""

import hashlib
from collections.abc import Iterable, Sequence
from uuid import UUID

import msgspec

from media_jobs.backends.orders import (
    Layout,
    Lora,
    Reel,
    ReferencePicture,
    Staging,
    Value,
)
from media_jobs.common.errors import Invalid
from storyboards.models import (
    ShotSize,
)
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible, Entry
from storyboards.prompts.cast import distinct
from storyboards.prompts.facts import Facts

_FRAMING = dict(ShotSize.choices)
_FACING = {"left": "facing left", "right": "facing right"}


class Look(Value, frozen=True):
    """The words for a prop, or for the costume of the character with this id."""

    id: UUID
    name: str
    words: str


class Brief(Value, frozen=True):
    """All that a target puts into its render. Labels and positions are no part of it."""

    prompt: str
    layout: Layout
    aspect: float
    negative_prompt: str = ""
    start_from: UUID | None = None
    costumes: tuple[Look, ...] = ()
    props: tuple[Look, ...] = ()
    #: All of them, the most important first, however few a back end takes.
    references: tuple[ReferencePicture, ...] = ()
    loras: tuple[Lora, ...] = ()
    template: str = ""
    #: With none, `prompt` is sent as it stands.
    facts: Facts | None = None

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(msgspec.json.encode(msgspec.structs.replace(self, facts=None))).hexdigest()


class NothingToRender(Invalid):
    """The target has no text to make a picture from."""


def compose(
    bible: Bible,
    subject: list[str],
    stagings: Sequence[Staging],
    layout: Layout,
    *,
    aspect: float | None = None,
    start_from: UUID | None = None,
    cast: Sequence[Entry] | None = None,
    scene_id: UUID | None = None,
    prop_ids: Iterable[UUID] = (),
    form: Sequence[str] = (),
) -> Brief:
    """Follow the subject with who is in it, where it is, and the series' style.

    `cast` is what `cast_of` gives. Without it, the stagings' names are looked up. `form` is the part of
    the subject that says what kind of picture it is.
    """
    series, slugline = bible.series, stagings[0].slugline
    if cast is None:
        cast = distinct(bible.character(name) for staging in stagings for name in staging.characters)
    place = bible.place(slugline)
    prompt = sentences(
        *subject,
        *(f"{entry.name}: {entry.description}" for entry in cast if entry.description),
        slugline and f"Setting: {slugline}",
        place.description if place else "",
        series.style.strip() and f"Style: {series.style}",
    )
    continuity = bible.continuity
    props = continuity.props_among(prop_ids)
    brief = Brief(
        prompt=prompt,
        layout=layout,
        aspect=aspect or parse_aspect_ratio(series.aspect_ratio),
        negative_prompt=series.negative_prompt.strip(),
        start_from=start_from,
        costumes=tuple(
            Look(id=worn[0].character, name=person.name, words=", ".join(each.words for each in worn))
            for person in cast
            if continuity.costumes and (worn := continuity.worn_by(person, scene_id))
        ),
        props=tuple(Look(id=prop.id, name=prop.name, words=prop.description.strip()) for prop in props),
        template=series.prompt_template.strip() if isinstance(layout, Staging | Reel) else "",
        facts=Facts(staging=stagings[0], cast=tuple(cast), form=tuple(form)),
    )
    if isinstance(layout, Reel) or not (continuity.pictures or continuity.loras):
        return brief  # A video has its look from its frames.
    places = bible.places(slugline)
    references = continuity.references(
        cast, scene_id=scene_id, props=props, places=places, series_id=series.pk
    )
    return msgspec.structs.replace(brief, references=references, loras=continuity.loras_of(cast))


def sentences(*parts: str) -> str:
    tidied = [" ".join(part.split()) for part in parts if part]
    return " ".join([part if part[-1] in '.!?:…。！？"”' else f"{part}." for part in tidied if part])


def action(staging: Staging) -> str:
    framing = ", ".join(filter(None, (_FRAMING.get(staging.size), _FACING.get(staging.direction))))
    return sentences(framing[:1].upper() + framing[1:], staging.description)


def distinct_names(listed: Iterable[str], mentioned: Iterable[Entry], bible: Bible) -> tuple[str, ...]:
    """One name for each character. A listed name keeps its spelling."""
    names: dict[Entry, str] = {}
    for name in (*listed, *names_of(mentioned)):
        names.setdefault(bible.character(name), name)
    return tuple(names.values())


def names_of(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(entry.name for entry in entries)
