"""The warnings that hold whatever the format: what is stale, and what is left out."""

from storyboards.exporters.monitor import Monitor, warn_of
from storyboards.exporters.snapshot import Board, Book

STALE_VIDEO = "The scene has changed since its video was made"


def warn_of_stale_videos(board: Board, monitor: Monitor) -> None:
    warn_of(monitor, STALE_VIDEO, [scene.label for scene in board.scenes if scene.has_stale_video])
    stale = [shot.label for shot in board.shots if shot.video and shot.video.is_stale]
    warn_of(monitor, "The shot has changed since its video was made", stale)


def warn_about(snapshot: Board | Book, monitor: Monitor) -> None:
    if isinstance(snapshot, Board):
        stale = [shot.label for shot in snapshot.shots if shot.picture and shot.picture.is_stale]
        warn_of(monitor, "The frame is stale, and may not show what its shot says", stale)
        warn_of(monitor, "The scene has lost all its shots, and is left out", snapshot.left_out)
        return
    leaves = [leaf for leaf in snapshot.leaves if leaf.pictures and leaf.pictures[0].is_stale]
    for name, is_final in (("final", True), ("proof", False)):
        stale = [leaf.full_name for leaf in leaves if leaf.has_final == is_final]
        warn_of(monitor, f"The {name} is stale, and may have old lettering or art", stale)
