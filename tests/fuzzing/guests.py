"""The routes under /api/guest/. An answer may hold only the fields named here: any other is private."""

from datetime import datetime
from typing import Annotated, Any, Literal, Required, TypedDict
from uuid import UUID

from msgspec import Meta, Struct

from storyboards.guests.showing import TEXT_FIELDS
from tests.fuzzing.descriptions import Route, describe
from tests.fuzzing.fuzzer import Aim

Share = Annotated[float, Meta(ge=0, le=1)]


class Closed(Struct, forbid_unknown_fields=True):
    pass


class Pin(Closed, tag="pin"):
    x: Share
    y: Share


class Stroke(Closed, tag="stroke"):
    points: list[Annotated[list[Share], Meta(min_length=2, max_length=2)]]


class Token(TypedDict):
    token: str


class Entry(Token, total=False):
    name: Required[str]
    password: str


class Content(TypedDict, total=False):
    text: str
    marks: list[Pin | Stroke]


class NewComment(Content, total=False):
    target: Required[UUID]
    take: UUID | None
    parent: UUID | None


class NewVerdict(TypedDict):
    verdict: Literal["approved", "retake"]
    takes: list[UUID]


class Error(Closed):
    error: str
    code: str
    context: dict[str, Any]


class Cover(Closed):
    series: str
    title: str
    name: str


class Door(Closed):
    needs_password: bool
    cover: Cover | None


class Picture(Closed):
    id: UUID
    content_type: str
    width: int | None
    height: int | None
    name: str


class Record(Closed):
    id: UUID
    kind: Literal["scene", "shot", "page", "panel", "cover"]
    label: str
    title: str
    text: dict[Literal[TEXT_FIELDS], Any]
    pictures: list[Picture]
    parts: list["Record"]


class Sound(Closed):
    url: str
    kind: Literal["dialogue", "track"]
    start: float
    seconds: float
    gain: float


class Version(Cover):
    created_at: datetime
    frame_rate: float
    aspect_ratio: str
    scenes: list[Record]
    pages: list[Record]
    covers: list[Record]
    sounds: list[Sound]


class Visit(Closed):
    guest: str
    may_approve: bool
    expires_at: datetime | None
    version: Version
    changes: dict[str, Any] | None


class Comment(Closed):
    id: UUID
    target: UUID
    parent: UUID | None
    author: str
    guest: bool
    mine: bool
    text: str
    take: UUID | None
    marks: list[Pin | Stroke]
    on_another_picture: bool
    deleted: bool
    resolved: bool
    created_at: datetime
    edited_at: datetime | None


class Standing(Closed):
    state: Literal["none", "approved", "retake", "outdated"]
    by: str | None
    at: datetime | None
    approved_by_studio: bool


class Feedback(Closed):
    comments: list[Comment]
    verdicts: dict[str, Standing]


_ROUTES = {
    "POST ": Route(Door, Token),
    "POST pass/": Route(None, Entry, status=204),
    "DELETE pass/": Route(None, status=204),
    "GET version/": Route(Visit),
    "GET feedback/": Route(Feedback),
    "POST comments/": Route(Comment, NewComment, status=201, headers=("Idempotency-Key",)),
    "PATCH comments/{id}/": Route(Comment, Content),
    "DELETE comments/{id}/": Route(None, status=204),
    "POST verdicts/": Route(dict[str, Standing], NewVerdict),
    "GET takes/{id}/thumbnail/": Route("image/jpeg"),
    "GET takes/{id}/picture/": Route("image/jpeg"),
    "GET takes/{id}/video/": Route("video/*"),
    "GET takes/{id}/reading/": Route("audio/*", headers=("Range",)),
    "GET takes/{id}/track/": Route("audio/*", headers=("Range",)),
}
_ROOT = "/api/guest/{link}/"


def description():
    return describe({label.replace(" ", f" {_ROOT}"): route for label, route in _ROUTES.items()}, error=Error)


def aim_at(label, world):
    route = label.replace(_ROOT, "")
    targets = {"{id}": "guest_comment", "video": "video", "reading": "reading", "track": "track_take"}
    path = {"link": world["guest_link"]}
    if "{id}" in route:
        path["id"] = world[targets.get(route.split("/")[-2], "takes")]
    bodies = {
        "POST ": {"token": world.browser.token},
        "POST pass/": {"token": world.browser.token, "name": "Kim"},
        "POST comments/": {"target": world["shots"], "take": world["takes"], "text": "Lovely."},
        "PATCH comments/{id}/": {"text": "Lovelier."},
        "POST verdicts/": {"verdict": "retake", "takes": [world["takes"]]},
    }
    return Aim(path, world.guest, bodies.get(route, {}))
