"""Folders, ZIPs and Storyboarder projects to import. A set of files is a dict of their paths and bytes."""

import io
import json
import zipfile

from PIL import Image

from storyboards.importers.drawings import drawings_in
from storyboards.models import Shot
from tests.pictures import saved


def grey(level):
    return saved(Image.new("L", (32, 18), level))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def zipped_unmarked(files, encoding):
    """As macOS and Windows write names: in their own encoding, with nothing to say which."""
    names = {chr(ord("A") + at) * len(name.encode(encoding)): name for at, name in enumerate(files)}
    data = zipped({stand_in: files[name] for stand_in, name in names.items()})
    for stand_in, name in names.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    return data


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def read(files, name="boards.zip", **options):
    return drawings_in([(name, io.BytesIO(files if isinstance(files, bytes) else zipped(files)))], **options)


def names(drawings):
    return [[sheet.name for sheet in group.sheets] for group in drawings.groups]


def said(report):
    return [f"{notice.where}: {notice.message}" for notice in report.warnings]


def board(uid, level=None, **fields):
    """One of Storyboarder's, drawn all over in that grey."""
    layers = {} if level is None else {"pencil": {"url": f"board-{uid}-pencil.png"}}
    return {"uid": uid, "url": f"board-{uid}.png", "layers": layers, "level": level} | fields


def scene(name, boards, *, within="", **settings):
    folder = f"{within}{name}"
    described = {
        "version": "2.1.0",
        "aspectRatio": "1.7777777777777777",
        "fps": 24,
        "defaultBoardTiming": 2000,
    }
    files = {f"{folder}/{name}.storyboarder": json.dumps(described | settings | {"boards": boards}).encode()}
    drawn = (each for each in boards if each.get("level") is not None)
    return files | {f"{folder}/images/board-{each['uid']}-pencil.png": grey(each["level"]) for each in drawn}


def shots_of(issue):
    rows = Shot.objects.live().filter(issue=issue).select_related("start_frame__take", "scene")
    return list(rows.order_by("scene__position", "position"))


def level_of(shot):
    if not (take := shot.start_frame.take):
        return None
    with take.file.open() as file:
        return Image.open(file).convert("L").getpixel((5, 5))


def levels(issue):
    return [level_of(shot) for shot in shots_of(issue)]


def on_board(issue):
    return {shot.label: level_of(shot) for shot in shots_of(issue)}
