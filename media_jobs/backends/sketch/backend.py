"""Turns an order into a drawing, and the drawing into a file."""

from io import BytesIO

from PIL import Image

from media_jobs.backends.base import Backend, BackendError, Control, Finding, Rendered, fit
from media_jobs.backends.orders import CoverLayout, Medium, Order, PageLayout, Reel, Staging
from media_jobs.backends.sketch.cover import draw_cover
from media_jobs.backends.sketch.frame import draw_storyboard
from media_jobs.backends.sketch.geometry import Size
from media_jobs.backends.sketch.page import draw_page
from media_jobs.backends.sketch.start_image import DEFAULT_STRENGTH, StartImage, recipe
from media_jobs.backends.sketch.take import Take
from media_jobs.imaging import fonts
from media_jobs.imaging.pictures import UnreadablePicture, open_picture

SIDES = range(64, 4097)
MOST_PANELS = 24
#: A wash needs no more detail than this, and a larger one would only take memory.
_TRACED_SIDE = 2048


class SketchBackend(Backend):
    media = frozenset({Medium.IMAGE})
    paid = False
    takes_start_image = True

    def default_size(self, medium: Medium, aspect: float) -> Size:
        # An upright picture is probably a page, and its lettering needs the pixels.
        return fit(aspect, pixels=1024 * (1536 if aspect < 1 else 576), multiple=16)

    def refusal(self, order: Order) -> str | None:
        if reason := super().refusal(order) or size_refusal(order):
            return reason
        if isinstance(order.layout, Reel):
            return "it draws one picture, not a reel"
        if isinstance(order.layout, PageLayout) and len(order.layout.panels) > MOST_PANELS:
            return f"it fits at most {MOST_PANELS} panels on a page"
        return None

    def render(self, order: Order, control: Control) -> Rendered:
        layout, size = order.layout, (order.width, order.height)
        if (reason := self.refusal(order)) or isinstance(layout, Reel):
            raise BackendError(f"The sketch back end can't draw this: {reason}.", permanent=True)
        control.progress(0)
        start = _start_image(order, control)
        same_staging = start.staging_seed(layout) if start else None
        take = Take(order.seed if same_staging is None else same_staging, order.seed, control)
        traced = False
        if start and same_staging is None:
            take, traced = Take(order.seed, order.seed, control, start.trace), True
        match layout:
            case PageLayout():
                sheet = draw_page(layout, size, take)
            case CoverLayout():
                sheet = draw_cover(layout, size, take)
            case Staging():
                sheet = draw_storyboard(layout, size, take)
        control.progress(0.9)
        file = BytesIO()
        notes = recipe(sheet, None if traced else layout, take.staging_seed)
        sheet.picture.save(file, "PNG", compress_level=3, pnginfo=notes)
        control.progress(1)
        return Rendered(file.getvalue(), model="sketch")

    def diagnose(self) -> list[Finding]:
        if path := fonts.default_font().path:
            return [Finding(ok=True, message=f"Sketches are lettered in {path.name}.")]
        return [
            Finding(
                ok=True,
                message="No fonts are installed, so sketches can letter only unaccented Latin text.",
                remedy="Install fonts-noto-core, and fonts-noto-cjk for Chinese, Japanese or Korean.",
            )
        ]


def size_refusal(order: Order) -> str | None:
    if order.width in SIDES and order.height in SIDES:
        return None
    return f"its width and height must be from {SIDES[0]} to {SIDES[-1]} pixels"


def sketch(staging: Staging, size: Size, *, seed: int, control: Control) -> Image.Image:
    """A storyboard frame, drawn on the spot. It calls only `control.check` and `control.warn`."""
    return draw_storyboard(staging, size, Take(seed, seed, control)).picture


def _start_image(order: Order, control: Control) -> StartImage | None:
    data = control.picture(order.start_from) if order.start_from else None
    if data is None:
        return None
    try:
        picture = open_picture(data)
    except UnreadablePicture as error:
        raise BackendError(f"The image to start from can't be read, as {error}.", permanent=True) from error
    picture.thumbnail((_TRACED_SIDE, _TRACED_SIDE))
    return StartImage(picture, DEFAULT_STRENGTH if order.strength is None else order.strength)
