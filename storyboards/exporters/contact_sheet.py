"""A board as a folder that opens in any browser, offline: `index.html` and `frames/*.png`."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.db.models import Prefetch
from django.template.loader import render_to_string
from django.utils.text import slugify

from media_jobs.common.errors import Invalid
from media_jobs.imaging.pictures import UnreadablePicture, decode
from media_jobs.models import Status, Take
from media_jobs.monitoring.explanations import explain
from storyboards.exporters.timecode import clock
from storyboards.models import Issue, Scene, Shot
from storyboards.models.validators import parse_aspect_ratio

PAGE = "index.html"
FRAMES = "frames"
#: The page links to this. `board` writes it.
PDF = "board.pdf"
#: Lists the frames that we wrote, so that the next run removes those and nothing else.
MANIFEST = ".shotlock-frames"
_OUR_PAGE = b'<meta name="generator" content="Shotlock">'
_FRAME_NAME = re.compile(r"\d{4}-\d{3}[\w-]*\.png", re.ASCII)


@dataclass
class Cell:
    shot: Shot
    seconds: float
    #: The frame's name under `frames/`. Blank if it has none.
    file: str
    problem: str
    #: The problem in the operator's words. They may hold an address, so the page leaves them out.
    details: str = ""

    def lose_frame(self, problem: str) -> None:
        self.file, self.problem, self.details = "", problem, ""


@dataclass(frozen=True)
class Row:
    scene: Scene
    cells: list[Cell]
    length: str


@dataclass(frozen=True)
class Sheet:
    scenes: int
    shots: int
    frames: int
    #: One line for each shot whose frame is missing, or whose latest render did not land.
    problems: list[str]


def check_folder(folder: Path) -> None:
    """Refuse a folder that can't take a board. Nothing is left in it, and it is not made."""
    try:
        for wanted in (folder, folder / FRAMES):
            nearest = next(path for path in (wanted, *wanted.absolute().parents) if os.path.lexists(path))
            tempfile.TemporaryFile(dir=nearest).close()
        if (folder / PAGE).exists():
            with (folder / PAGE).open("rb") as page:
                if _OUR_PAGE not in page.read(1024):
                    raise Invalid(
                        f"{folder / PAGE} is not a Shotlock board. Move it, or choose another folder."
                    )
        elif (folder / PDF).exists() and not (folder / MANIFEST).exists():
            raise Invalid(
                f"{folder / PDF} is not part of a Shotlock board. Move it, or choose another folder."
            )
    except OSError as error:
        raise Invalid(f"Can't write a board into {folder}: {error.strerror}.") from error


def write_contact_sheet(issue: Issue, folder: Path) -> Sheet:
    check_folder(folder)
    (folder / FRAMES).mkdir(parents=True, exist_ok=True)
    rows = _rows(issue)
    cells = [cell for row in rows for cell in row.cells]
    earlier = _listed_frames(folder)
    _list_frames(folder, earlier | {cell.file for cell in cells})  # First, in case this run is cut short.
    for cell in cells:
        if take := cell.shot.start_frame.take:
            _copy_frame(cell, take, folder / FRAMES)
    current = {cell.file for cell in cells if cell.file}
    context = {
        "issue": issue,
        "rows": rows,
        "shots": len(cells),
        "length": clock(sum(cell.shot.duration_frames for cell in cells) / issue.rate),
        "aspect": f"{parse_aspect_ratio(issue.series.aspect_ratio):.4f}",
    }
    with _replacing(folder / PAGE) as page:
        page.write(render_to_string("storyboards/contact_sheet.html", context).encode())
    for name in earlier - current:
        (folder / FRAMES / name).unlink(missing_ok=True)
    _list_frames(folder, current)
    problems = [f"Shot {cell.shot.label}: {cell.details or cell.problem}" for cell in cells if cell.problem]
    return Sheet(scenes=len(rows), shots=len(cells), frames=len(current), problems=problems)


def _rows(issue: Issue) -> list[Row]:
    shots = Shot.objects.live().select_related("start_frame__take", "start_frame__job")
    shots = shots.defer("script", "start_frame__job__payload", "start_frame__job__prompt")
    rows = []
    for number, scene in enumerate(issue.scenes.live().prefetch_related(Prefetch("shots", shots)), 1):
        cells = [
            Cell(shot, float(shot.duration_frames / issue.rate), _name(number, index, shot), *_problem(shot))
            for index, shot in enumerate(scene.shots.all(), 1)
        ]
        rows.append(Row(scene, cells, clock(sum(cell.shot.duration_frames for cell in cells) / issue.rate)))
    return rows


def _name(scene_number: int, shot_number: int, shot: Shot) -> str:
    """The numbers keep names unique and in story order, whatever the labels are."""
    if not shot.start_frame.take:
        return ""
    return f"{scene_number:04}-{shot_number:03}-{slugify(shot.label)[:40].upper()}".rstrip("-") + ".png"


def _problem(shot: Shot) -> tuple[str, str]:
    """In plain words, and with its details if it has any."""
    slot = shot.start_frame
    if slot.job and slot.job.status == Status.FAILED and not slot.pinned:
        plain = explain(slot.job.error, options=slot.job.options)
        summary = plain["summary"] if plain else ""
        return f"The render failed. {summary}".strip(), f"The render failed. {slot.job.error}".strip()
    return "" if slot.take else "Not rendered.", ""


def _copy_frame(cell: Cell, take: Take, frames: Path) -> None:
    try:
        source = take.file.open("rb")
    except FileNotFoundError:
        cell.lose_frame("Its frame is missing from the media folder.")
        return
    with source:
        try:
            picture = decode(source)
        except UnreadablePicture:
            cell.lose_frame("Its frame in the media folder is damaged.")
            return
        with _replacing(frames / cell.file) as target:
            if picture.format == "PNG" and picture.plain:
                source.seek(0)
                shutil.copyfileobj(source, target)
            else:
                picture.image.save(target, "PNG")


def _listed_frames(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    names = manifest.read_text(errors="replace").split() if manifest.exists() else []
    return set(filter(_FRAME_NAME.fullmatch, names))


def _list_frames(folder: Path, names: set[str]) -> None:
    with _replacing(folder / MANIFEST) as manifest:
        manifest.write("".join(f"{name}\n" for name in sorted(names) if name).encode())


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
