"""The shot list, as a CSV file made for Excel."""

from pathlib import Path

from storyboards.exporters.monitor import Monitor, tracked, warn_of
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.sheets import write_sheet
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot
from storyboards.exporters.timecode import rate_name, timecode
from storyboards.importers.lists.revision import revision_of
from storyboards.models import ShotSize
from storyboards.models.camera import choice_name

COLUMNS = (
    *("Scene", "Heading", "Shot", "Size", "Direction", "Characters", "Action", "Dialogue"),
    *("Frames", "Seconds", "Start frame", "In", "Out", "FPS", "Take", "Shot ID", "Scene ID"),
    *("Lens", "Angle", "Movement", "Transition", "Sound", "Notes", "Revision"),
)
_SIZES = {str(name): size for size, name in ShotSize.choices}


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    # Excel expects semicolons exactly where it expects decimal commas.
    point = "," if options.delimiter == "semicolon" else "."
    scenes = tracked(board.scenes, monitor)
    rows = ((shot.label, _row(board, scene, shot, point)) for scene in scenes for shot in scene.shots)
    write_sheet(path, COLUMNS, rows, options.delimiter, monitor)
    warn_of(monitor, "There is no take", [shot.label for shot in board.shots if not shot.picture])


def _row(board: Board, scene: BoardScene, shot: BoardShot, point: str) -> tuple[str, ...]:
    return (
        scene.label,
        scene.slugline,
        shot.label,
        shot.size,
        shot.direction,
        ", ".join(shot.characters),
        shot.action,
        "\n".join(map(str, shot.dialogue)),
        str(shot.frames),
        f"{float(shot.frames / board.rate):.2f}".replace(".", point),
        str(shot.start),
        timecode(shot.start, board.rate),
        timecode(shot.start + shot.frames, board.rate),
        rate_name(board.rate).replace(".", point),
        str(shot.picture.take_id) if shot.picture else "Not rendered",
        str(shot.id),
        str(scene.id),
        shot.lens,
        choice_name("angle", shot.angle),
        choice_name("movement", shot.movement),
        shot.transitions,
        shot.sound,
        shot.notes,
        _revision(board, scene, shot),
    )


def _revision(board: Board, scene: BoardScene, shot: BoardShot) -> str:
    """Of the cells as the importer reads them."""
    return revision_of(
        {
            "scene": scene.label,
            "slugline": scene.slugline,
            "label": shot.label,
            "size": _SIZES.get(shot.size, ""),
            "characters": ", ".join(shot.characters),
            "description": shot.action,
            "dialogue": "\n".join(map(str, shot.dialogue)),
            "duration_frames": str(shot.frames),
            "seconds": f"{float(shot.frames / board.rate):.2f}",
            "fade_in_frames": str(shot.edges.fade_in or ""),
            "transition_frames": str(shot.edges.dissolve or shot.edges.fade_out or ""),
        }
        | {
            name: getattr(shot, name)
            for name in ("direction", "lens", "angle", "movement", "transition", "sound", "notes")
        }
    )
