"""Short ways to ask for a sketch and to compare two."""

from io import BytesIO
from uuid import uuid4

from PIL import Image, ImageChops, ImageStat

from media_jobs.backends.orders import Medium, Order
from media_jobs.backends.sketch import SketchBackend
from tests.media_jobs.backends.control import FakeControl


def order(layout, size=(320, 180), seed=1, **more):
    return Order(
        medium=Medium.IMAGE, prompt="", layout=layout, width=size[0], height=size[1], seed=seed, **more
    )


def png(layout, *, control=None, start=None, **more):
    control, slot = control or FakeControl(), uuid4() if start is not None else None
    control.pictures[slot] = start
    return SketchBackend().render(order(layout, start_from=slot, **more), control).data


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def picture(layout, **more):
    return opened(png(layout, **more))


def warnings(layout, **more):
    control = FakeControl()
    png(layout, control=control, **more)
    return control.warnings


def distance(first, second):
    """The mean difference of two pictures, from 0 to 255."""
    return ImageStat.Stat(ImageChops.difference(first, second).convert("L")).mean[0]
