"""A series' reference pictures, LoRAs, costumes and props, and which of them a picture gets."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, Protocol, Self
from uuid import UUID

import msgspec

from media_jobs.backends.orders import Lora, ReferencePicture, Shows
from media_jobs.common.database import fetch

# Every request for a render reads this, so it is one statement.
# A reference counts once it has a picture, or while one is on its way: a sheet that fails stales nothing.
CONTINUITY = """
SELECT json_build_object(
    'pictures', (
        SELECT json_object_agg(holder, slots) FROM (
            SELECT COALESCE(costume_id, character_id, place_id, prop_id, series_id) AS holder,
                array_agg(slot.id ORDER BY rank, created_at, reference.id) AS slots
            FROM storyboards_reference reference
            JOIN media_jobs_slot slot ON slot.id = reference.picture_id
            LEFT JOIN media_jobs_job job ON job.id = slot.job_id
            WHERE series_id = %(series)s AND (
                deleted_at IS NULL AND (slot.take_id IS NOT NULL OR job.status IN ('queued', 'running'))
                OR slot.id = ANY(%(awaited)s::uuid[])
            )
            GROUP BY holder
        ) held
    ),
    'loras', (
        SELECT json_object_agg(id, json_build_object('name', lora, 'strength', lora_strength))
        FROM storyboards_character WHERE series_id = %(series)s AND lora <> '' AND lora_strength <> 0
    ),
    'props', (
        SELECT json_object_agg(id, json_build_array(id, name, description))
        FROM storyboards_prop WHERE series_id = %(series)s AND deleted_at IS NULL
    ),
    'costumes', (
        SELECT json_agg(json_build_array(id, name, description, character_id, scenes) ORDER BY created_at, id)
        FROM storyboards_costume WHERE series_id = %(series)s AND deleted_at IS NULL
    )
)::text
"""


class Named(Protocol):
    @property
    def id(self) -> UUID | None: ...

    @property
    def name(self) -> str: ...


class Thing(NamedTuple):
    id: UUID
    name: str
    description: str


class Outfit(NamedTuple):
    id: UUID
    name: str
    description: str
    character: UUID
    scenes: frozenset[UUID]

    @property
    def words(self) -> str:
        return self.description.strip() or self.name


class Continuity(msgspec.Struct, frozen=True):
    """Each field is None where the series has none."""

    #: By holder, the slots of its references, the most important first.
    pictures: dict[UUID, list[UUID]] | None
    loras: dict[UUID, Lora] | None
    props: dict[UUID, Thing] | None
    costumes: list[Outfit] | None

    @classmethod
    def read(cls, series_id: UUID, awaited: Iterable[str] = ()) -> Self:
        """The `awaited` slots count as if their sheets were still on the way."""
        [[text]] = fetch(CONTINUITY, {"series": series_id, "awaited": list(awaited)})
        return msgspec.json.decode(text, type=cls)

    def worn_by(self, person: Named, scene_id: UUID | None) -> list[Outfit]:
        return [
            each for each in self.costumes or () if each.character == person.id and scene_id in each.scenes
        ]

    def props_among(self, ids: Iterable[UUID]) -> list[Thing]:
        """Those that have not been deleted."""
        return [self.props[key] for key in dict.fromkeys(ids) if key in self.props] if self.props else []

    def loras_of(self, cast: Iterable[Named]) -> tuple[Lora, ...]:
        """A file that two people share is loaded once, at the first one's strength."""
        found: dict[str, Lora] = {}
        for person in cast:
            if self.loras and person.id and (lora := self.loras.get(person.id)):
                found.setdefault(lora.name, lora)
        return tuple(found.values())

    def references(
        self,
        cast: Sequence[Named],
        *,
        scene_id: UUID | None = None,
        props: Sequence[Thing] = (),
        places: Sequence[Named] = (),
        series_id: UUID | None = None,
    ) -> tuple[ReferencePicture, ...]:
        """The most important first: everyone's first picture goes before anyone's second.

        Of `places`, the first that has pictures counts. `series_id` adds the style's.
        """
        if not (pictures := self.pictures):
            return ()

        def of(holder: UUID | None, role: Shows, whom: Named | None = None) -> list[ReferencePicture]:
            key, name = (whom.id, whom.name) if whom else (None, "")
            slots = pictures.get(holder, []) if holder else []
            return [ReferencePicture(slot=slot, role=role, of=key, name=name) for slot in slots]

        groups = [
            *(of(person.id, Shows.CHARACTER, person) for person in cast),
            *(
                of(each.id, Shows.COSTUME, person)
                for person in cast
                for each in self.worn_by(person, scene_id)
            ),
            *(of(prop.id, Shows.PROP, prop) for prop in props),
            next((of(place.id, Shows.PLACE, place) for place in places if place.id in pictures), []),
            of(series_id, Shows.STYLE),
        ]
        return tuple(picture for turn in zip_longest(*groups) for picture in turn if picture)
