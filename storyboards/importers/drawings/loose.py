"""Plain picture files as sheets. Each folder is a scene, unless the names give the scenes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import IO

from media_jobs.common.errors import Invalid
from storyboards.importers.drawings.bundles import Bundle, Member
from storyboards.importers.drawings.names import caption, natural, scene_number, slate_of, slate_order
from storyboards.importers.drawings.sheets import Drawings, Group, Sheet, check_sheets
from storyboards.importers.screenplay import ScriptShot

KINDS = "PNG, JPEG, WebP, HEIC, TIFF or PSD"
_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".tif", ".tiff", ".psd"}
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|....ftyp|II[*+]\0|MM\0[*+]|8BPS", re.DOTALL)
_UNNAMED = "Drawings"


def read_pictures(bundle: Bundle) -> Drawings:
    members = sorted(bundle.files.values(), key=lambda member: natural(member.path))
    pictures = [member for member in members if member.path.suffix.lower() in _SUFFIXES]
    if not pictures:
        raise _nothing_among(members)
    check_sheets(len(pictures), "pictures")
    for member in members:
        if member.path.suffix.lower() in _SUFFIXES:
            check_picture(member)
        else:
            bundle.warn(member.path, f"It is not a {KINDS} picture, and was left out.")
    title = bundle.name or _UNNAMED
    groups = _by_slate(pictures) or _by_folder(pictures, title)
    return Drawings("drawings", title, tuple(groups), bundle.warnings)


def is_picture(file: IO[bytes], name: str) -> bool:
    file.seek(0)
    start = file.read(12)
    file.seek(0)
    return PurePosixPath(name).suffix.lower() in _SUFFIXES and bool(_SIGNATURE.match(start))


def check_picture(member: Member) -> None:
    """By its first bytes alone, so that nothing large is unpacked in vain."""
    if not _SIGNATURE.match(member.read(12)):
        raise Invalid(f"{member.path}: The file is " + (f"not a {KINDS} image." if member.size else "empty."))


def _nothing_among(members: Sequence[Member]) -> Invalid:
    names = ", ".join(str(member.path) for member in members[:5]) + (", and more" if members[5:] else "")
    advice = f" There is only {names}. A script or a list is imported as a single file." if names else ""
    return Invalid(f"There is no {KINDS} picture here, and no Storyboarder project.{advice}")


def _by_slate(pictures: Sequence[Member]) -> list[Group]:
    """Only if every name is a slate, since 1a.png among 1.png and 2.png is an insert."""
    scenes: defaultdict[str, list[Sheet]] = defaultdict(list)
    folders: dict[str, PurePosixPath] = {}
    for member in pictures:
        slate = slate_of(member.path.stem)
        # Folders that each start again at 1A number their own shots.
        if not slate or folders.setdefault(slate[1], member.path.parent) != member.path.parent:
            return []
        scenes[slate[0]].append(_sheet(member, label=slate[1]))
    return [
        Group(f"slate {number}", f"Scene {number}", tuple(sorted(scenes[number], key=_by_label)), number)
        for number in sorted(scenes, key=int)
    ]


def _by_label(sheet: Sheet) -> tuple[int, str]:
    return slate_order(sheet.label)


def _by_folder(pictures: Sequence[Member], title: str) -> list[Group]:
    folders: defaultdict[tuple[str, ...], list[Sheet]] = defaultdict(list)
    for member in pictures:
        folders[member.path.parent.parts].append(_sheet(member))
    named = ((folder or (title,), sheets) for folder, sheets in folders.items())
    return [
        Group(f"folder {'/'.join(parts)}", "/".join(parts), tuple(sheets), scene_number(parts[-1]))
        for parts, sheets in named
    ]


def _sheet(member: Member, label: str = "") -> Sheet:
    path = member.path
    return Sheet(path.name, str(path), ScriptShot(caption(path.stem)), member, label=label)
