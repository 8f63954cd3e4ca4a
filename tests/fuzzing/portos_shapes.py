"""What PortOS's routes answer, and the arrays that they take. An answer may have more keys than these."""

from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict
from uuid import UUID

from msgspec import Meta

from pipeline.portos.routes import bodies

#: Any text will do, but the fuzzer aims only UUIDs at records.
Id = Annotated[str, Meta(extra_json_schema={"format": "uuid"})]


class SentShot(bodies.ShotBody, total=False):
    id: Id


class SentScene(bodies.SceneBody, total=False):
    id: Id
    shots: list[SentShot]


class SentPanel(bodies.PanelBody, total=False):
    id: Id


class SentPage(bodies.PageBody, total=False):
    id: Id
    panels: list[SentPanel]


class SentStoryboards(TypedDict):
    scenes: list[SentScene]


class SentComicPages(TypedDict):
    pages: list[SentPage]
    cover: NotRequired[bodies.CoverBody | None]


class SentStages(TypedDict, total=False):
    storyboards: SentStoryboards
    comicPages: SentComicPages
    teleplay: bodies.StageBody


class SentIssue(bodies.IssueBody, total=False):
    stages: SentStages


class SentSeries(bodies.SeriesBody, total=False):
    seasons: list[bodies.SeasonBody]


class PdfQuery(TypedDict):
    size: Literal["a4", "tabloid", "us-letter"]
    cover: Literal["skip", "include"]
    backCover: Literal["skip", "include"]


class Error(TypedDict):
    error: str
    code: str
    timestamp: int
    context: NotRequired[dict[str, Any]]


class Named(TypedDict):
    id: str


class Stored(Named):
    createdAt: datetime
    updatedAt: datetime


class Season(Stored):
    number: int
    title: str
    logline: str
    synopsis: str
    status: str
    cover: dict[str, Any] | None
    backCover: dict[str, Any] | None


class Series(Stored):
    name: str
    logline: str
    styleNotes: str
    universeId: str | None
    seasons: list[Season]
    coverImage: str | None
    deleted: bool


class Shot(TypedDict):
    id: UUID
    description: str
    durationSeconds: Annotated[int, Meta(ge=1, le=30)]
    continuityFromShotId: UUID | None
    shotType: str | None
    startFrameJobId: str | None


class Scene(TypedDict):
    id: UUID
    slugline: str
    description: str
    shots: list[Shot]
    imageJobId: str | None
    sceneVideoJobId: str | None


class Speech(TypedDict):
    character: str
    line: str


class Panel(TypedDict):
    id: UUID
    description: str
    caption: str
    dialogue: list[Speech]
    sfx: str


class Page(TypedDict):
    id: UUID
    panels: list[Panel]
    rawText: str
    proofImage: dict[str, Any] | None
    finalImage: dict[str, Any] | None


class Stage(TypedDict):
    status: str
    locked: bool


class Storyboards(Stage):
    scenes: list[Scene]


class ComicPages(Stage):
    pages: list[Page]
    cover: dict[str, Any] | None
    backCover: dict[str, Any] | None


class Stages(TypedDict):
    storyboards: Storyboards
    comicPages: ComicPages


class Issue(Stored):
    seriesId: str
    seasonId: str | None
    number: int
    title: str
    status: str
    stages: Stages


class IssuePage(TypedDict):
    items: list[Issue]
    total: int
    offset: int
    limit: int


class RecentIssue(Named):
    title: str
    number: int
    seriesId: str
    seriesName: str
    updatedAt: datetime


class DeletedSeason(Named):
    reassignedIssueCount: int
    reassignedTo: str | None


class WithStage(TypedDict):
    issue: Issue
    stage: Stage


class Queued(TypedDict):
    jobId: UUID
    prompt: str


class QueuedInStage(Queued, WithStage):
    pass


class QueuedInSeason(Queued):
    season: Season
    series: Series


class Refined(WithStage):
    runId: UUID
    changes: list[str]
    providerId: str


class Candidate(TypedDict):
    prompt: str
    model: str


class Candidates(TypedDict):
    candidates: list[Candidate]
    requested: int


class Job(TypedDict):
    id: UUID
    kind: Literal["image", "video"]
    owner: str | None
    status: Literal["queued", "running", "completed", "failed", "canceled"]
    queuedAt: datetime
    position: int
    params: dict[str, Any]


class Done(TypedDict):
    ok: bool


class Retried(TypedDict):
    jobId: UUID
    position: int
    status: Literal["queued"]
    retriedFrom: UUID


class Canceled(TypedDict):
    canceled: int
