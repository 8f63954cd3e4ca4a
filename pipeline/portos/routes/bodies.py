"""What requests may hold. Text that has a field here is held to our limits, by the services."""

from typing import Annotated, Any, Literal, Required, TypedDict

from msgspec import Meta

Count = Annotated[int, Meta(ge=0, le=999)]
Index = Annotated[int, Meta(ge=0, le=10**6)]
Side = Annotated[int, Meta(ge=64, le=3840)]
Guidance = Annotated[float, Meta(ge=0, le=30)]
Seed = Annotated[int, Meta(ge=0)]
Short = Annotated[str, Meta(max_length=200)]
Note = Annotated[str, Meta(max_length=2000)]
Object = dict[str, Any]
Objects = list[Object]


class SeriesBody(TypedDict, total=False):
    name: str
    logline: str
    author: str
    styleNotes: str
    titleLogo: str
    seasons: Annotated[Objects, Meta(max_length=1000)]
    premise: Annotated[str, Meta(max_length=20_000)]
    universeId: Annotated[str, Meta(max_length=64)] | None
    authorId: Short | None
    stylePromptOverride: Annotated[str, Meta(max_length=1000)]
    stylePromptOverrideMode: Literal["prepend", "append", "override"]
    targetFormat: Literal["comic", "tv", "comic+tv"]
    issueCountTarget: Count
    llm: Object | None
    imageMode: Short | None
    imageModelId: Short | None
    ephemeral: bool
    arc: Any
    characterArcs: Any
    locked: Any
    styleGuide: Any
    exportSettings: Any
    factCritical: Any
    factReference: Any
    primaryManuscriptType: Any
    writersRoomWorkId: Any
    editorialCheckConfig: Any
    severityWeights: Any
    blockingSeverities: Any


class CoverBody(TypedDict, total=False):
    script: str | None


class SeasonBody(TypedDict, total=False):
    number: Annotated[int, Meta(ge=0, le=99)]
    title: str
    logline: str
    synopsis: str
    episodeCountTarget: Count
    themes: list[Short]
    endingHook: Annotated[str, Meta(max_length=1000)]
    status: Literal["draft", "verified", "in-production", "complete"]
    locked: bool
    cover: Object | None
    backCover: Object | None


class SeasonDeletion(TypedDict, total=False):
    reassignTo: str | None


class NewIssueBody(TypedDict, total=False):
    title: str
    lengthProfile: Literal["teaser", "standard", "extended", "finale", "custom"]
    pageTarget: Annotated[int, Meta(ge=4, le=120)] | None
    minutesTarget: Annotated[int, Meta(ge=4, le=240)] | None
    ephemeral: bool


class IssueBody(NewIssueBody, total=False):
    number: Annotated[int, Meta(ge=1, le=9999)]
    status: Literal["draft", "running", "needs-review", "shipped"]
    seasonId: str | None
    arcPosition: Annotated[int, Meta(ge=0, le=9999)] | None
    arcRole: Literal["pilot", "complication", "midpoint", "b-plot", "all-is-lost", "climax", "finale"] | None
    stages: Annotated[Object, Meta(max_length=50)]


class StageBody(TypedDict, total=False):
    status: Literal["empty", "generating", "ready", "edited", "needs-review", "error"]
    input: Annotated[str, Meta(max_length=200_000)]
    output: Annotated[str, Meta(max_length=400_000)]
    errorMessage: Annotated[str, Meta(max_length=4000)]
    locked: bool
    scenes: Objects
    pages: Objects
    cover: CoverBody | None
    backCover: CoverBody | None
    genConfig: Object | None
    cdProjectId: Short | None
    videoPath: Note | None
    aspectRatio: Short | None
    quality: Literal["draft", "standard", "high"] | None
    modelId: Short | None
    lines: list[Any]
    music: Any
    audioMode: Short
    cues: list[Any]


class SceneBody(TypedDict, total=False):
    slugline: str | None
    description: str | None
    characters: list[str] | None


class ShotBody(TypedDict, total=False):
    description: str | None
    durationSeconds: Annotated[int, Meta(ge=1, le=30)] | None
    shotType: str | None
    screenDirection: str | None
    continuityFromShotId: str | None


class PageBody(TypedDict, total=False):
    rawText: str | None
    sceneNumber: Index | None
    sceneHeading: str | None


class SpeechBody(TypedDict, total=False):
    character: str | None
    line: str | None


class PanelBody(TypedDict, total=False):
    description: str | None
    caption: str | None
    dialogue: list[SpeechBody] | None
    sfx: str | None


class Addressed(TypedDict, total=False):
    """An id decides, whatever the index in the path says."""

    sceneId: str | None
    shotId: str | None
    pageId: str | None
    panelId: str | None


class VideoBody(Addressed, total=False):
    aspectRatio: Literal["16:9", "9:16", "1:1"]
    modelId: Short
    negativePrompt: Note
    extraStyle: Note


class ImageBody(Addressed, total=False):
    negativePrompt: Note
    extraStyle: Note
    mode: Literal["local", "codex", "grok", "agy"]
    modelId: Short
    width: Side
    height: Side
    steps: Annotated[int, Meta(ge=1, le=150)]
    cfgScale: Guidance
    guidance: Guidance
    seed: Seed
    target: Literal["proof", "final"]
    useProofAsBase: bool


class StillBody(ImageBody, total=False):
    description: Required[Annotated[str, Meta(min_length=1)]]


class PageRenderBody(ImageBody, total=False):
    referencePage: Literal["auto", "none", "prior", "next"] | Index


class CoverRenderBody(ImageBody, total=False):
    coverScript: str
    backCoverScript: str


class PageTextBody(Addressed, total=False):
    rawText: Required[str]


class RefineBody(Addressed, total=False):
    model: Short
    count: Annotated[int, Meta(ge=1, le=6)]


Extraction = TypedDict("Extraction", {"from": Literal["teleplay", "prose"], "force": bool}, total=False)


class RetryParams(TypedDict, total=False):
    prompt: Annotated[str, Meta(min_length=1)]
    negativePrompt: str
    model: Short
    modelId: Short
    width: int
    height: int
    steps: int
    guidance: Guidance
    guidanceScale: Guidance
    cfgScale: Guidance
    seed: Seed


class RetryBody(TypedDict, total=False):
    params: RetryParams


class IssueQuery(TypedDict, total=False):
    offset: Index
    limit: Annotated[int, Meta(ge=1, le=1000)]


class RecentQuery(TypedDict, total=False):
    limit: Annotated[int, Meta(ge=1, le=50)]


class JobQuery(TypedDict, total=False):
    status: Literal["queued", "running", "completed", "failed", "canceled"]
    kind: Literal["image", "video", "audio", "training"]
    owner: Annotated[str, Meta(max_length=1000)]
