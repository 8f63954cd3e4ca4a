"""Builds small boards whose pictures can be told apart, and reads exports back."""

import csv
import io
from fractions import Fraction

import av
import opentimelineio as otio
import pypdfium2
from PIL import Image

from storyboards.exporters.exports import export_to_path
from storyboards.exporters.monitor import Unwatched
from storyboards.exporters.options import ExportOptions, Format
from storyboards.records.creation import create_scene, create_shot
from storyboards.rendering.takes import upload_take

STEP = 10


def shade(number, size=(64, 36)):
    return Image.new("RGB", size, (STEP * number,) * 3)


def number_of(picture):
    """Which `shade` is in the middle."""
    return round(picture.convert("L").getpixel((picture.width // 2, picture.height // 2)) / STEP)


def give_picture(slot_id, number, size=(64, 36), format="PNG"):
    file = io.BytesIO()
    shade(number, size).save(file, format)
    return upload_take(slot_id=slot_id, data=file.getvalue())


def give_video(scene, numbers, rate, size=(48, 48)):
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", rate=Fraction(rate), options={"qp": "1"})
        stream.width, stream.height = size
        for number in numbers:
            container.mux(stream.encode(av.VideoFrame.from_image(shade(number, size))))
        container.mux(stream.encode())
    return upload_take(slot_id=scene.video_id, data=file.getvalue())


def fill(issue, *scenes):
    """Each scene is a list of shot lengths. The shots, which are returned, have shades 1, 2, 3."""
    shots = []
    for lengths in scenes:
        scene = create_scene(issue_id=issue.pk, slugline="EXT. QUAY - NIGHT")
        for frames in lengths:
            shots.append(create_shot(scene_id=scene.pk, description="Rain.", duration_frames=frames))
            give_picture(shots[-1].start_frame_id, len(shots))
    return shots


def export(subject, path, format=None, **options):
    """Returns the warnings."""
    monitor = Unwatched()
    wanted = ExportOptions(Format(format or path.suffix[1:]), **{"resolution": 360, **options})
    export_to_path(type(subject), subject.pk, wanted, path, monitor)
    return monitor.warnings


def frames_of(path):
    with av.open(path) as container:
        return [frame.to_image() for frame in container.decode(video=0)]


def shades_of(path):
    """Of each frame of a video."""
    with av.open(path) as container:
        lumas = (frame.planes[0] for frame in container.decode(video=0))
        middles = (memoryview(luma)[luma.line_size * (luma.height // 2) + luma.width // 2] for luma in lumas)
        return [round((level - 16) * 255 / 219 / STEP) for level in middles]


def rows_of(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def timeline_of(path, rate=24):
    options = {"rate": float(rate)} if path.suffix == ".edl" else {}
    return otio.adapters.read_from_file(str(path), **options)


def pages_of(path):
    """The text of each page of a PDF."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_bounded() for page in pdf]


def bookmarks_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [(mark.level, mark.get_title(), mark.get_dest().get_index()) for mark in pdf.get_toc()]
