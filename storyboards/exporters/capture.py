"""Reads a board or a comic as it stands at one moment, for the exporters, while people go on editing."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.db import connection, transaction

from media_jobs.common.errors import Invalid
from media_jobs.models import Slot
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot, Book, Leaf, Media, Speech
from storyboards.models import DEFAULT_SECONDS, Cover, Issue, Page, Scene, Season, Shot, ShotSize, Side
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible
from storyboards.records.emptied import emptied_scenes
from storyboards.records.lookups import find
from storyboards.rendering import reading

_SIZES = dict(ShotSize.choices)


class NothingToExport(Invalid):
    code = "PIPELINE_NOTHING_TO_EXPORT"


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query in the block sees the database as the first one did. No lock is taken."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@one_moment()
def read_board(issue_id: UUID, chosen: Collection[UUID] | None = None, *, videos: bool = True) -> Board:
    issue = reading.find_issue(issue_id)
    every = reading.read_scenes(issue)
    check_scenes([scene.pk for scene in every], chosen)
    wanted = {scene.pk for scene in every} if chosen is None else set(chosen)
    judged = (scene for scene in every if scene.pk in wanted or not scene.live_shots)
    stale = reading.stale_slots(reading.with_parts(judged), Bible(issue.series))
    # A still, or a video that was made for it as it is, gives an emptied scene something to show.
    blank = emptied_scenes(every) - {
        scene.pk for scene in every if scene.still.take or (scene.video.take and scene.video_id not in stale)
    }
    scenes = [scene for scene in every if scene.pk in wanted and scene.pk not in blank]
    if not scenes:
        raise NothingToExport("The scenes to export have lost all their shots.")
    return replace(
        _board(issue, scenes, stale, videos=videos),
        scenes_in_issue=len(every) - len(blank),
        scene_order=tuple(scene.pk for scene in every),
        left_out=tuple(scene.label for scene in every if scene.pk in wanted and scene.pk in blank),
    )


@one_moment()
def read_layout(issue_id: UUID) -> Board:
    """For an import: every scene, emptied or not, with nothing judged stale."""
    issue = reading.find_issue(issue_id)
    scenes = reading.read_scenes(issue)
    check_scenes([scene.pk for scene in scenes], None)
    board, emptied = _board(issue, scenes, stale=(), videos=False), emptied_scenes(scenes)
    return replace(board, scenes=tuple(replace(s, is_emptied=s.id in emptied) for s in board.scenes))


def _board(issue: Issue, scenes: list[Scene], stale: Collection[UUID], *, videos: bool) -> Board:
    laid_out: list[BoardScene] = []
    start = 0
    for scene in scenes:
        laid_out.append(_scene(scene, start, stale, videos=videos))
        start += laid_out[-1].frames
    return Board(
        id=issue.pk,
        title=issue.title,
        series=issue.series.name,
        author=issue.series.author,
        rate=issue.rate,
        aspect=parse_aspect_ratio(issue.series.aspect_ratio),
        scenes=tuple(laid_out),
        scenes_in_issue=len(scenes),
    )


def check_scenes(live: Collection[UUID], chosen: Collection[UUID] | None) -> None:
    if not live:
        raise NothingToExport("The issue has no scenes to export.")
    if strangers := set(chosen or ()) - set(live):
        raise Invalid(f"scenes: {min(strangers)} has been deleted, or is not a scene of this issue.")


def _scene(scene: Scene, start: int, stale: Collection[UUID], *, videos: bool) -> BoardScene:
    shots = []
    for shot in scene.live_shots:
        shots.append(_shot(shot, scene, start, stale))
        start += shot.duration_frames
    # A script's scene says nothing that its shots don't.
    has_more = shots and not scene.script and all(shot.action != scene.description.strip() for shot in shots)
    # An animatic is only the frames strung together, so the frames themselves beat one that is stale.
    outdone = scene.video_id in stale and scene.video.take and scene.video.take.backend == "animatic"
    video = _media(scene.video, stale) if videos and not outdone else None
    return BoardScene(
        id=scene.pk,
        label=scene.label,
        slugline=scene.slugline.strip(),
        summary=scene.description.strip() if has_more else "",
        shots=tuple(shots) or (_stand_in(scene, start, stale),),
        video=video,
        has_stale_video=bool(video and video.is_stale),
    )


def _shot(shot: Shot, scene: Scene, start: int, stale: Collection[UUID]) -> BoardShot:
    return BoardShot(
        id=shot.pk,
        label=shot.label,
        start=start,
        frames=shot.duration_frames,
        picture=_media(shot.start_frame, stale),
        action=shot.description.strip() or ("" if shot.dialogue else scene.description.strip()),
        size=str(_SIZES.get(shot.size, "")),
        direction=shot.direction,
        characters=tuple(shot.characters),
        dialogue=tuple(Speech(**speech) for speech in shot.dialogue),
    )


def _stand_in(scene: Scene, start: int, stale: Collection[UUID]) -> BoardShot:
    return BoardShot(
        id=scene.pk,
        label=scene.label,
        start=start,
        frames=scene.issue.frames(DEFAULT_SECONDS),
        picture=_media(scene.still, stale),
        action=scene.description.strip(),
        characters=tuple(scene.characters),
    )


@one_moment()
def read_book(model: type[Issue | Season], book_id: UUID, *, covers: bool = True) -> Book:
    book = find(model, book_id)
    bible = Bible(book.series)
    if isinstance(book, Issue):
        inside = _pages(book, bible, chapter="")
        season = book.season if book.season and not book.season.deleted_at else None
        number, volume, summary = book.number, season.number if season else None, book.series.logline
    else:
        inside = []
        for issue in book.issues.filter(deleted_at=None).defer(*Issue.bulky):
            chapter = f"#{issue.number} {issue.title}"
            pages = _pages(issue, bible, chapter)
            inside += _bound(issue, pages, bible, chapter) if covers else pages
        number, volume, summary = None, book.number, book.synopsis or book.logline
    leaves = _bound(book, inside, bible, chapter="") if covers else inside
    if not leaves:
        raise NothingToExport(f"The {model._meta.verbose_name} has no comic pages to export.")
    series = book.series
    return Book(str(book), series.name, series.author, summary, number, volume, tuple(leaves))


def _pages(issue: Issue, bible: Bible, chapter: str) -> list[Leaf]:
    pages = reading.in_issue(issue, reading.targets(Page).filter(deleted_at=None))
    stale = reading.stale_slots(pages, bible)
    return [_leaf(page, stale, chapter) for page in pages]


def _bound(book: Issue | Season, inside: list[Leaf], bible: Bible, chapter: str) -> list[Leaf]:
    """Between its covers. A cover with neither a picture nor a description is not one yet."""
    sides: dict[str, list[Leaf]] = {Side.FRONT: [], Side.BACK: []}
    covers = list(book.covers.filter(deleted_at=None).select_related("final__take", "proof__take"))
    stale = reading.stale_slots(covers, bible)
    for cover in covers:
        if (leaf := _leaf(cover, stale, chapter, cover.side)).pictures or cover.description.strip():
            sides[cover.side].append(leaf)
    return [*sides[Side.FRONT], *inside, *sides[Side.BACK]]


def _leaf(target: Page | Cover, stale: Collection[UUID], chapter: str, side: str = "") -> Leaf:
    final, proof = _media(target.final, stale), _media(target.proof, stale)
    return Leaf(str(target), tuple(filter(None, (final, proof))), side, chapter, has_final=bool(final))


def _media(slot: Slot, stale: Collection[UUID]) -> Media | None:
    take = slot.take
    return Media(take.pk, take.file.name, take.content_type, slot.pk in stale) if take else None
