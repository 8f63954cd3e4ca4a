"""The built-in video back end: a scene's frames, each held for the length of its shot."""

from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from media_jobs.backends.base import Backend, BackendError, Control, Rendered
from media_jobs.backends.orders import Cut, Medium, Order, Reel
from media_jobs.backends.sketch import size_refusal, sketch
from media_jobs.imaging.pictures import UnreadablePicture, open_picture


class AnimaticBackend(Backend):
    media = frozenset({Medium.VIDEO})
    paid = False
    cuts_reels = True

    def refusal(self, order: Order) -> str | None:
        if reason := super().refusal(order) or size_refusal(order):
            return reason
        if not isinstance(order.layout, Reel) or not any(cut.frames > 0 for cut in order.layout.cuts):
            return "it needs at least one shot that lasts a frame"
        if min(order.layout.frame_rate) < 1:
            return "the frame rate must be above zero"
        return None

    def render(self, order: Order, control: Control) -> Rendered:
        from media_jobs.imaging.video import write_video

        reel = order.layout
        if (reason := self.refusal(order)) or not isinstance(reel, Reel):
            raise BackendError(f"The animatic back end can't make this: {reason}.", permanent=True)
        with TemporaryDirectory(prefix="shotlock-animatic-") as folder:
            path = Path(folder, "animatic.mp4")
            size = (order.width, order.height)
            with write_video(path, size=size, frame_rate=Fraction(*reel.frame_rate)) as video:
                for index, cut in enumerate(reel.cuts):
                    control.progress(index / len(reel.cuts))
                    picture = _take(cut, index + 1, control)
                    if picture is None:
                        picture = sketch(cut.staging, video.size, seed=order.seed + index, control=control)
                    video.hold(picture, cut.frames, check=control.check)
            control.progress(1)
            return Rendered(path.read_bytes(), model="animatic")


def _take(cut: Cut, number: int, control: Control) -> Image.Image | None:
    data = control.picture(cut.slot) if cut.slot else None
    if data is None:
        return None
    try:
        return open_picture(data)
    except UnreadablePicture as error:
        control.warn(f"The frame of shot {number} can't be read, as {error}. A sketch stands in for it.")
        return None
