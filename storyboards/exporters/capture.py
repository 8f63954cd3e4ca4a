"""Lays a board or a comic out for the exporters: from a version, or as it stands at one moment."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from uuid import UUID

from media_jobs.common.database import one_moment as one_moment
from media_jobs.common.errors import Invalid
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot, Book, Leaf, Media, Speech
from storyboards.exporters.takes import Files, audio_of, files_of
from storyboards.exporters.transitions import Edges, fitted
from storyboards.importers.screenplay import TRANSITION_SECONDS
from storyboards.models import DEFAULT_SECONDS, Issue, Season, ShotSize, Side, Transition, Version
from storyboards.models.validators import parse_aspect_ratio
from storyboards.prompts.bible import Bible
from storyboards.records.emptied import emptied_scenes
from storyboards.records.lookups import find
from storyboards.rendering import reading
from storyboards.review import freezing
from storyboards.review.frozen import Content, Frozen
from storyboards.review.sounds import reading_of, sounds_of
from storyboards.review.versions import content_of

_SIZES = dict(ShotSize.choices)


class NothingToExport(Invalid):
    code = "PIPELINE_NOTHING_TO_EXPORT"


@one_moment()
def read_board(
    issue_id: UUID,
    chosen: Collection[UUID] | None = None,
    *,
    videos: bool = True,
    version: Version | None = None,
    review_states: bool = False,
) -> Board:
    content = content_of(version) if version else freezing.freeze(issue_id, comic=False)
    every = content.scenes
    check_scenes([scene.id for scene in every], chosen)
    ids = {scene.id for scene in every} if chosen is None else set(chosen)
    wanted = [scene for scene in every if scene.id in ids]
    scenes = [scene for scene in wanted if not scene.is_left_out]
    if not scenes:
        raise NothingToExport("The scenes to export have lost all their shots.")
    files = files_of(scenes, review_states=review_states, version=version)
    sounds, heard = sounds_of(content, ids), {sound.id for sound in sounds_of(content)}
    return replace(
        _board(content, scenes, files, videos=videos),
        sounds=tuple(sounds),
        audio=audio_of(sounds),
        silent_tracks=tuple(track.name for track in content.tracks if track.id not in heard),
        scenes_in_issue=sum(not scene.is_left_out for scene in every),
        scene_order=tuple(scene.id for scene in every),
        left_out=tuple(scene.label for scene in wanted if scene.is_left_out),
    )


@one_moment()
def read_layout(issue_id: UUID) -> Board:
    """For an import: every scene, emptied or not, with nothing judged stale."""
    issue = reading.find_issue(issue_id)
    scenes = reading.read_scenes(issue)
    check_scenes([scene.pk for scene in scenes], None)
    frozen, emptied = [freezing.freeze_record(scene, stale=()) for scene in scenes], emptied_scenes(scenes)
    board = _board(freezing.without_records(issue), frozen, files_of(frozen), videos=False)
    return replace(board, scenes=tuple(replace(s, is_emptied=s.id in emptied) for s in board.scenes))


def _board(content: Content, scenes: Sequence[Frozen], files: Files, *, videos: bool) -> Board:
    laid_out: list[BoardScene] = []
    start, default_frames = 0, Issue(frame_rate=content.frame_rate).frames(DEFAULT_SECONDS)
    for scene in scenes:
        laid_out.append(_scene(scene, start, default_frames, files, videos=videos))
        start += laid_out[-1].frames
    return Board(
        id=content.issue,
        title=content.title,
        series=content.series,
        author=content.author,
        rate=content.rate,
        aspect=parse_aspect_ratio(content.aspect_ratio),
        scenes=_with_edges(laid_out, scenes, Issue(frame_rate=content.frame_rate).frames(TRANSITION_SECONDS)),
        scenes_in_issue=len(scenes),
    )


def _with_edges(
    laid_out: Sequence[BoardScene], scenes: Sequence[Frozen], usual: int
) -> tuple[BoardScene, ...]:
    def wanted(shot: Frozen) -> Edges:
        kind, frames = shot.text("transition"), shot.seen.get("transition_frames", usual)
        fade_out, dissolve = (
            frames if kind == each else 0 for each in (Transition.FADE_OUT, Transition.DISSOLVE)
        )
        return Edges(shot.seen.get("fade_in_frames", 0), fade_out, dissolve)

    lengths = [shot.frames for scene in laid_out for shot in scene.shots]
    edges = iter(fitted(lengths, [wanted(shot) for scene in scenes for shot in scene.parts or [scene]]))
    return tuple(
        replace(scene, shots=tuple(replace(shot, edges=next(edges)) for shot in scene.shots))
        for scene in laid_out
    )


def check_scenes(live: Collection[UUID], chosen: Collection[UUID] | None) -> None:
    if not live:
        raise NothingToExport("The issue has no scenes to export.")
    if strangers := set(chosen or ()) - set(live):
        raise Invalid(f"scenes: {min(strangers)} has been deleted, or is not a scene of this issue.")


def _scene(scene: Frozen, start: int, default_frames: int, files: Files, *, videos: bool) -> BoardScene:
    shots = []
    for shot in scene.parts:
        shots.append(_shot(shot, start, files, videos=videos))
        start += shots[-1].frames
    description = scene.text("description").strip()
    # A script's scene says nothing that its shots don't.
    has_more = shots and not scene.is_scripted and all(shot.action != description for shot in shots)
    video = _video(scene, files) if videos else None
    return BoardScene(
        id=scene.id,
        label=scene.label,
        slugline=scene.text("slugline").strip(),
        summary=description if has_more else "",
        shots=tuple(shots) or (_stand_in(scene, start, default_frames, files),),
        video=video,
        has_stale_video=bool(video and video.is_stale),
    )


def _video(record: Frozen, files: Files) -> Media | None:
    """An animatic is only frames strung together, so the frames themselves beat one that is stale."""
    outdone = (take := record.takes.get("video")) and take.stale and take.is_animatic
    return None if outdone else _media(record, "video", files)


def _shot(shot: Frozen, start: int, files: Files, *, videos: bool) -> BoardShot:
    dialogue = tuple(Speech(**{"line": "", **speech}) for speech in shot.seen.get("dialogue", ()))
    return BoardShot(
        id=shot.id,
        label=shot.label,
        start=start,
        frames=shot.seen["duration_frames"],
        picture=_media(shot, "start_frame", files),
        action="" if shot.borrows_description and dialogue else shot.text("description").strip(),
        size=str(_SIZES.get(shot.text("size"), "")),
        direction=shot.text("direction"),
        characters=tuple(shot.seen.get("characters", ())),
        dialogue=dialogue,
        lens=shot.text("lens").strip(),
        angle=shot.text("angle"),
        movement=shot.text("movement"),
        transition=shot.text("transition"),
        sound=shot.text("sound").strip(),
        notes=shot.notes.strip(),
        video=_video(shot, files) if videos else None,
        reading=reading_of(shot),
    )


def _stand_in(scene: Frozen, start: int, frames: int, files: Files) -> BoardShot:
    return BoardShot(
        id=scene.id,
        label=scene.label,
        start=start,
        frames=frames,
        picture=_media(scene, "still", files),
        action=scene.text("description").strip(),
        characters=tuple(scene.seen.get("characters", ())),
        is_stand_in=True,
    )


@one_moment()
def read_book(
    model: type[Issue | Season],
    book_id: UUID,
    *,
    covers: bool = True,
    version: Version | None = None,
    review_states: bool = False,
) -> Book:
    def leaves(records: Sequence[Frozen], chapter: str = "") -> list[Leaf]:
        files = files_of(records, review_states=review_states, version=version)
        return [_leaf(record, files, chapter) for record in records]

    def bound(inside: list[Leaf], sides: Sequence[Frozen], chapter: str = "") -> list[Leaf]:
        """Between its covers. A cover with neither a picture nor a description is not one yet."""
        made = [side for side in sides if covers and (side.takes or side.text("description").strip())]
        outside = leaves(made, chapter)
        front, back = ([leaf for leaf in outside if leaf.side == side] for side in (Side.FRONT, Side.BACK))
        return [*front, *inside, *back]

    found = find(model, book_id)
    if isinstance(found, Issue):
        issue = content_of(version) if version else freezing.freeze(book_id, storyboard=False)
        whole = tuple(bound(leaves(issue.pages), issue.covers))
        book = Book(issue.title, issue.series, issue.author, issue.logline, issue.number, issue.volume, whole)
    else:
        series, bible, inside = found.series, Bible(found.series), []
        for each in found.issues.filter(deleted_at=None).defer(*Issue.bulky):
            chapter = f"#{each.number} {each.title}"
            pages = leaves(freezing.freeze_pages(each, bible), chapter)
            inside += bound(pages, freezing.freeze_covers(each, bible), chapter)
        whole = tuple(bound(inside, freezing.freeze_covers(found, bible)))
        summary = found.synopsis or found.logline
        book = Book(str(found), series.name, series.author, summary, None, found.number, whole)
    if not book.leaves:
        raise NothingToExport(
            f"The {'version' if version else model._meta.verbose_name} has no comic pages to export."
        )
    return book


def _leaf(record: Frozen, files: Files, chapter: str) -> Leaf:
    final, proof = _media(record, "final", files), _media(record, "proof", files)
    side = record.label if record.kind == "cover" else ""
    return Leaf(record.title, tuple(filter(None, (final, proof))), side, chapter, has_final=bool(final))


def _media(record: Frozen, field: str, files: Files) -> Media | None:
    take = record.takes.get(field)
    return files[take.id] if take else None
