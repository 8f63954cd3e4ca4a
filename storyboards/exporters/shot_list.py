"""The shot list, as a CSV file made for Excel."""

from pathlib import Path

from storyboards.exporters.monitor import Monitor, tracked, warn_of
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.sheets import write_sheet
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot
from storyboards.exporters.timecode import rate_name, timecode
from storyboards.models.camera import choice_name

COLUMNS = (
    *("Scene", "Heading", "Shot", "Size", "Direction", "Characters", "Action", "Dialogue"),
    *("Frames", "Seconds", "Start frame", "In", "Out", "FPS", "Take", "Shot ID", "Scene ID"),
    *("Lens", "Angle", "Movement", "Transition", "Sound", "Notes"),
)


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
    )
