"""What a link shows of its version. Each field that a guest gets is named here, so a new one is private."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.urls import reverse

from media_jobs.common.errors import NotFound
from storyboards.models import GuestLink, ShotSize, Version
from storyboards.rendering.surfaces import SURFACES, Surface
from storyboards.review.frozen import Content, Frozen, FrozenTake
from storyboards.review.sounds import Sound, SoundKind, describe_sound, sounds_of
from storyboards.review.versions import content_of

Json = dict[str, Any]

TEXT_FIELDS = (
    "slugline",
    "scene_heading",
    "description",
    "pose",
    "size",
    "direction",
    "characters",
    "caption",
    "dialogue",
    "sfx",
    "duration_frames",
    "lens",
    "angle",
    "movement",
    "sound",
    "fade_in_frames",
    "transition",
    "transition_frames",
)
SPEECH_FIELDS = ("character", "manner", "line")
#: By slot, with the one that best stands for its record first.
PICTURES = {"start_frame": "Frame", "final": "Final", "proof": "Proof", "still": "Still", "video": "Video"}
_SOUND_ROUTES = {SoundKind.DIALOGUE: "reading", SoundKind.TRACK: "track"}
_SIZES = dict(ShotSize.choices)


@dataclass(frozen=True)
class Showing:
    content: Content
    records: dict[UUID, Frozen]
    #: By take: the record that shows it, and where.
    places: dict[UUID, tuple[Frozen, Surface]]
    #: By take, those that are heard.
    sounds: dict[UUID, Sound]

    def record(self, record_id: UUID) -> Frozen:
        if record_id not in self.records:
            raise NotFound("That is not in this version.")
        return self.records[record_id]

    def pictures(self, record: Frozen) -> list[tuple[str, FrozenTake]]:
        """By name, and best first. A stale final gives way to a proof that is up to date."""
        takes = [(name, record.takes[field]) for field, name in PICTURES.items() if field in record.takes]
        if record.kind == "shot":  # The player shows its video, and its frame beats a stale animatic.
            takes = [(name, take) for name, take in takes if not (take.stale and take.is_animatic)]
        takes.sort(key=lambda pair: (pair[1].content_type.startswith("video/"), pair[1].stale))
        return [(name, take) for name, take in takes if take.id in self.places]

    def place(self, take_id: UUID) -> tuple[Frozen, Surface]:
        if take_id not in self.places:
            raise no_picture()
        return self.places[take_id]


def no_picture() -> NotFound:
    return NotFound("That picture is not in this version.")


def showing_of(link: GuestLink) -> Showing:
    return _showing(link.version, shows_videos(link))


def shows_videos(link: GuestLink) -> bool:
    """Marking every frame would take minutes, so a link with a watermark has no videos."""
    return not link.watermark


def is_shown(take: FrozenTake, *, videos: bool) -> bool:
    return take.content_type.startswith(("image/", "video/") if videos else "image/")


@lru_cache(maxsize=8)  # A version never changes, and whether its link still works is checked first.
def _showing(version: Version, videos: bool) -> Showing:
    content = content_of(version)
    places = {
        take.id: (record, SURFACES[f"{record.kind}.{field}"])
        for record in content.records()
        for field, take in record.takes.items()
        if field in PICTURES and is_shown(take, videos=videos)
    }
    sounds = {sound.take.id: sound for sound in sounds_of(content) if sound.gain}
    return Showing(content, {record.id: record for record in content.records()}, places, sounds)


def describe_version(link: GuestLink) -> Json:
    showing = showing_of(link)
    content = showing.content
    return {
        **describe_cover(link),
        "created_at": link.version.created_at,
        "frame_rate": float(content.rate),
        "aspect_ratio": content.aspect_ratio,
        "scenes": [_record(scene, showing) for scene in content.scenes if not scene.is_left_out],
        "pages": [_record(page, showing) for page in content.pages],
        "covers": [_record(cover, showing) for cover in content.covers],
        "sounds": _sounds(link, showing),
    }


def describe_cover(link: GuestLink) -> Json:
    content = showing_of(link).content
    return {"series": content.series, "title": content.title, "name": link.version.name}


def describe_take(take: FrozenTake) -> Json:
    return {"id": take.id, "content_type": take.content_type, "width": take.width, "height": take.height}


def _sounds(link: GuestLink, showing: Showing) -> list[Json]:
    root, rate = reverse("guest:door", args=[link.pk]), showing.content.rate
    return [
        describe_sound(sound, rate, f"{root}takes/{take_id}/{_SOUND_ROUTES[sound.kind]}/")
        for take_id, sound in showing.sounds.items()
    ]


def _record(record: Frozen, showing: Showing) -> Json:
    pictures = [{**describe_take(take), "name": name} for name, take in showing.pictures(record)]
    text = {name: record.seen[name] for name in TEXT_FIELDS if name in record.seen}
    if "size" in text:
        text["size"] = _SIZES.get(text["size"], text["size"])
    if "dialogue" in text:
        text["dialogue"] = [{name: each.get(name, "") for name in SPEECH_FIELDS} for each in text["dialogue"]]
    if record.is_scripted and record.parts and not pictures:
        text.pop("description", None)  # Its shots say it all again.
    return {
        "id": record.id,
        "kind": record.kind,
        "label": record.label,
        "title": record.title,
        "text": text,
        "pictures": pictures,
        "parts": [_record(part, showing) for part in record.parts],
    }
