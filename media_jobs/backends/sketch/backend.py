"""Turns an order into a drawing, and the drawing into a file."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from media_jobs.backends.base import Backend, Control, Rendered
from media_jobs.backends.orders import Layout, Medium, Order

SIDES = range(64, 4097)


class SketchBackend(Backend):
    media = frozenset({Medium.IMAGE})
    takes_start_image = True

    def refusal(self, order: Order) -> str | None:
        return super().refusal(order) or size_refusal(order)

    def render(self, order: Order, control: Control) -> Rendered:
        control.progress(0)
        file = BytesIO()
        sketch(order.layout, (order.width, order.height), seed=order.seed, control=control).save(file, "PNG")
        control.progress(1)
        return Rendered(file.getvalue(), model="sketch")


def size_refusal(order: Order) -> str | None:
    if order.width in SIDES and order.height in SIDES:
        return None
    return f"its width and height must be from {SIDES[0]} to {SIDES[-1]} pixels"


def sketch(layout: Layout, size: tuple[int, int], *, seed: int, control: Control) -> Image.Image:
    dice = Random(f"{seed}{layout}")
    width, height = size
    picture = Image.new("RGB", size, (240, 236, 226))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, height * dice.uniform(0.5, 0.7), width, height), fill=(190, 186, 178))
    x = width * dice.uniform(0.3, 0.7)
    pen.ellipse((x - height / 12, height * 0.3, x + height / 12, height * 0.9), fill=(60, 60, 70))
    return picture
