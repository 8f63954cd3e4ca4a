"""Reads a board or a comic as it stands at one moment, for the exporters, while people go on editing."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection, transaction

from media_jobs.common.errors import Invalid
from media_jobs.models import Slot
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot, Book, Leaf, Media, Speech
from storyboards.models import DEFAULT_SECONDS, Cover, Issue, Page, Scene, Season, Shot, ShotSize, Side
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible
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
def read_board(issue_id: UUID, chosen: Collection[UUID] | None = None) -> Board:
    issue = reading.find_issue(issue_id)
    every = reading.read_scenes(issue)
    check_scenes([scene.pk for scene in every], chosen)
    scenes = every if chosen is None else [scene for scene in every if scene.pk in chosen]
    stale = reading.stale_slots([scene for scene in scenes if scene.video.take], Bible(issue.series))
    laid_out: list[BoardScene] = []
    start = 0
    for scene in scenes:
        laid_out.append(_scene(scene, start, stale=scene.video_id in stale))
        start += laid_out[-1].frames
    return Board(
        id=issue.pk,
        title=issue.title,
        series=issue.series.name,
        author=issue.series.author,
        rate=issue.rate,
        aspect=parse_aspect_ratio(issue.series.aspect_ratio),
        scenes=tuple(laid_out),
        scenes_in_issue=len(every),
    )


def check_scenes(live: Collection[UUID], chosen: Collection[UUID] | None) -> None:
    if not live:
        raise NothingToExport("The issue has no scenes to export.")
    if strangers := set(chosen or ()) - set(live):
        raise Invalid(f"scenes: {min(strangers)} has been deleted, or is not a scene of this issue.")


def _scene(scene: Scene, start: int, *, stale: bool) -> BoardScene:
    shots = []
    for shot in scene.live_shots:
        shots.append(_shot(shot, scene, start))
        start += shot.duration_frames
    # A script's scene says nothing that its shots don't.
    has_more = shots and not scene.script and all(shot.action != scene.description.strip() for shot in shots)
    # An animatic is only the frames strung together, so the frames themselves beat one that is stale.
    outdone = stale and scene.video.take is not None and scene.video.take.backend == "animatic"
    return BoardScene(
        id=scene.pk,
        label=scene.label,
        slugline=scene.slugline.strip(),
        summary=scene.description.strip() if has_more else "",
        shots=tuple(shots) or (_stand_in(scene, start),),
        video=None if outdone else _media(scene.video),
        has_stale_video=stale and not outdone,
    )


def _shot(shot: Shot, scene: Scene, start: int) -> BoardShot:
    return BoardShot(
        id=shot.pk,
        label=shot.label,
        start=start,
        frames=shot.duration_frames,
        picture=_media(shot.start_frame),
        action=shot.description.strip() or ("" if shot.dialogue else scene.description.strip()),
        size=str(_SIZES.get(shot.size, "")),
        direction=shot.direction,
        characters=tuple(shot.characters),
        dialogue=tuple(Speech(**speech) for speech in shot.dialogue),
    )


def _stand_in(scene: Scene, start: int) -> BoardShot:
    return BoardShot(
        id=scene.pk,
        label=scene.label,
        start=start,
        frames=scene.issue.frames(DEFAULT_SECONDS),
        picture=_media(scene.still),
        action=scene.description.strip(),
        characters=tuple(scene.characters),
    )


@one_moment()
def read_book(model: type[Issue | Season], book_id: UUID, *, covers: bool = True) -> Book:
    book = find(model, book_id)
    if isinstance(book, Issue):
        inside = _pages(book, chapter="")
        season = book.season if book.season and not book.season.deleted_at else None
        number, volume, summary = book.number, season.number if season else None, book.series.logline
    else:
        inside = []
        for issue in book.issues.filter(deleted_at=None).defer(*Issue.bulky):
            chapter = f"#{issue.number} {issue.title}"
            inside += _bound(issue, _pages(issue, chapter), chapter) if covers else _pages(issue, chapter)
        number, volume, summary = None, book.number, book.synopsis or book.logline
    leaves = _bound(book, inside, chapter="") if covers else inside
    if not leaves:
        raise NothingToExport(f"The {model._meta.verbose_name} has no comic pages to export.")
    series = book.series
    return Book(str(book), series.name, series.author, summary, number, volume, tuple(leaves))


def _pages(issue: Issue, chapter: str) -> list[Leaf]:
    pages = issue.pages.filter(deleted_at=None).select_related("final__take", "proof__take")
    return [Leaf(str(page), _best_first(page), chapter=chapter) for page in pages]


def _bound(book: Issue | Season, inside: list[Leaf], chapter: str) -> list[Leaf]:
    """Between its covers. A cover with neither a picture nor a description is not one yet."""
    sides: dict[str, list[Leaf]] = {Side.FRONT: [], Side.BACK: []}
    for cover in book.covers.filter(deleted_at=None).select_related("final__take", "proof__take"):
        if (pictures := _best_first(cover)) or cover.description.strip():
            sides[cover.side].append(Leaf(str(cover), pictures, cover.side, chapter))
    return [*sides[Side.FRONT], *inside, *sides[Side.BACK]]


def _best_first(target: Page | Cover) -> tuple[Media, ...]:
    return tuple(filter(None, map(_media, (target.final, target.proof))))


def _media(slot: Slot) -> Media | None:
    return Media(slot.take.pk, slot.take.file.name, slot.take.content_type) if slot.take else None
