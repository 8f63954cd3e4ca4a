"""Small orders, and a way to run a back end beside the test."""

from concurrent.futures import Future
from io import BytesIO
from threading import Thread
from uuid import uuid4

import av
from PIL import Image

from media_jobs.backends.orders import (
    Cut,
    Dialogue,
    Line,
    Medium,
    Order,
    Reel,
    ReferencePicture,
    Shows,
    Staging,
)
from tests.generators.server import png

STAGING = Staging(
    slugline="EXT. BUS STOP - NIGHT", description="Mara waits in the rain.", characters=("MARA",)
)


def image_order(**changes):
    fields = {"medium": Medium.IMAGE, "prompt": "mara waits", "layout": STAGING, "seed": 7}
    return Order(**fields | {"width": 128, "height": 64} | changes)


def video_order(frames=(4, 6), frame_rate=(24, 1), **changes):
    reel = Reel(cuts=tuple(Cut(staging=STAGING, frames=count) for count in frames), frame_rate=frame_rate)
    return image_order(medium=Medium.VIDEO, layout=reel, **changes)


def speech_order(*lines, prompt="Mara waits.", **changes):
    """Each line is a voice and a text."""
    layout = Dialogue(
        lines=tuple(Line(voice=voice, text=text) for voice, text in lines or [("alloy", prompt)])
    )
    return image_order(
        medium=Medium.AUDIO, prompt=prompt, layout=layout, **{"width": 0, "height": 0} | changes
    )


def references_in(*colours):
    """References for an order, and the pictures for its `FakeControl`."""
    pictures = {uuid4(): png(96, 160, colour) for colour in colours}
    return tuple(ReferencePicture(slot=slot, role=Shows.CHARACTER) for slot in pictures), pictures


def colour_of(data):
    """The name of a flat picture's colour."""
    names = {(255, 0, 0): "red", (0, 128, 0): "green", (0, 0, 255): "blue", (0, 128, 128): "teal"}
    return names[Image.open(BytesIO(data)).convert("RGB").getpixel((0, 0))]


def frames_in(video):
    with av.open(BytesIO(video)) as container:
        return sum(1 for _ in container.decode(video=0))


def meanwhile(function, *args, **kwargs):
    """Start the call on another thread, and return its `Future`."""
    future = Future()

    def run():
        try:
            future.set_result(function(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
