"""A Storyboarder project: one scene's folder, or a script beside a storyboards/ folder with one for each.

A scene's folder is called Scene-2-INT-HALL-DAY-2-50YWC. Its last part is the id that Storyboarder has written
into the script as #2-50YWC#, or else G2 for the script's second scene. The rest is not kept up to date.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.drawings.boards import SceneFile
from storyboards.importers.drawings.bundles import Bundle
from storyboards.importers.drawings.names import natural
from storyboards.importers.drawings.sheets import Drawings, Group, check_sheets
from storyboards.importers.scenes import read_screenplay
from storyboards.importers.screenplay import Screenplay, ScriptScene

SUFFIX = ".storyboarder"
_SCRIPTS = (".fountain", ".fdx")
_MOST_SCRIPTS = 5
#: Storyboarder's own folders, beside a scene's file or a script.
_OWN = {"images", "exports", "models"}
_FOLDER = re.compile(r"Scene-\d+-(?P<words>.*?)(?:-\d+(?=-[0-9A-Z]{5}$))?-(?P<id>[^-]+)")
_GIVEN_ID = re.compile(r"(?:\d+-|(?=.*[A-Z]))[0-9A-Z]{5}")

#: A scene's file, and what the script says of it.
Placed = dict[SceneFile, ScriptScene]


def is_project(bundle: Bundle) -> bool:
    return any(path.suffix.lower() == SUFFIX for path in bundle.files)


def read_project(bundle: Bundle) -> Drawings:
    files, count = [], 0
    for path in _scene_paths(bundle):
        file = SceneFile(bundle.files[path], bundle)
        check_sheets(count := count + file.count, "boards")
        files += [file] if file.count else []
    if not files:
        raise Invalid("The Storyboarder project has no boards.")

    script_path, script, placed = _script(bundle, files)
    for file in files:
        if script and file not in placed:
            bundle.warn(file.path, "Its scene is not in the project's script, so it comes last.")
    if script and (bare := len(script.scenes) - len(placed)):
        message = f"Scenes with no boards were left out: {bare:,}. Import the script itself to add them."
        bundle.warn(script_path, message)
    groups = [_group(file, placed.get(file)) for file in (*placed, *(f for f in files if f not in placed))]
    _warn_of_strangers(bundle, script_path)
    return Drawings(
        source="storyboarder",
        title=script.title if script else bundle.name if files[1:] else groups[0].slugline,
        groups=tuple(groups),
        warnings=bundle.warnings,
        author=script.author if script else "",
        frame_rate=files[0].frame_rate,
        aspect_ratio=files[0].aspect_ratio,
    )


def _scene_paths(bundle: Bundle) -> Iterator[PurePosixPath]:
    paths = sorted((path for path in bundle.files if path.suffix.lower() == SUFFIX), key=natural)
    check_sheets(len(paths), "scenes")
    folders = {str(path.parent) for path in paths}
    for path in paths:
        folder = str(path.parent)
        # Storyboarder makes one as it upgrades an old scene.
        if folder.endswith("-backup") and folder.removesuffix("-backup") in folders:
            bundle.warn(folder, "It is a backup of another scene, and was left out.", kind="folder")
        else:
            yield path


def _script(
    bundle: Bundle, files: Sequence[SceneFile]
) -> tuple[PurePosixPath | None, Screenplay | None, Placed]:
    """Of the scripts beside storyboards/, the one that names the most scenes."""
    homes = {file.path.parents[2] for file in files if file.path.parts[-3:-2] == ("storyboards",)}
    paths = [path for path in bundle.files if path.parent in homes and path.suffix.lower() in _SCRIPTS]
    best: tuple[PurePosixPath | None, Screenplay | None, Placed] = None, None, {}
    for path in sorted(paths, key=natural, reverse=True)[:_MOST_SCRIPTS]:
        try:
            script = read_screenplay(bundle.files[path].read(limits.SCRIPT_BYTES + 1), name=path.name)
        except Invalid as error:
            bundle.warn(path, error.message)
            continue
        if len(placed := _place(script, files)) > len(best[2]):
            best = path, script, placed
    return best


def _place(script: Screenplay, files: Sequence[SceneFile]) -> Placed:
    by_id = {file.path.parent.name.rpartition("-")[2]: file for file in reversed(files)}
    placed = {}
    for position, scene in enumerate(script.scenes, 1):
        written = (scene.number or scene.storyboarder_id).rpartition("-")[2]
        if file := by_id.pop(written, None) or by_id.pop(f"G{position}", None):
            placed[file] = scene
    return placed


def _group(file: SceneFile, scene: ScriptScene | None) -> Group:
    named = _FOLDER.fullmatch(file.path.stem)
    key = f"storyboarder {named['id'] if named else file.path.stem}"
    if not scene:
        slugline = named["words"].replace("-", " ") if named else file.path.stem
        return Group(key, slugline, file.sheets(slugline), detached=bool(named))
    number = None if _GIVEN_ID.fullmatch(scene.number or "") else scene.number
    return Group(key, scene.slugline, file.sheets(scene.slugline), number, scene.description)


def _warn_of_strangers(bundle: Bundle, script: PurePosixPath | None) -> None:
    for path in sorted(bundle.files, key=natural):
        own = path == script or path.suffix.lower() == SUFFIX or path.name == "storyboard.settings"
        if not own and _OWN.isdisjoint(path.parent.parts):
            bundle.warn(path, "It is no part of the Storyboarder project, and was left out.")
