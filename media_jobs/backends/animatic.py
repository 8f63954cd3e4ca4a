"""The built-in video back end: a scene's frames, each held or moved over for the length of its shot."""

from fractions import Fraction
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PIL import Image

from media_jobs.backends.base import Backend, BackendError, Control, Rendered
from media_jobs.backends.orders import Cut, Medium, Order, Reel
from media_jobs.backends.sketch import size_refusal, sketch
from media_jobs.imaging.motion import MOVES, moving
from media_jobs.imaging.pictures import UnreadablePicture, open_picture

if TYPE_CHECKING:
    from media_jobs.imaging.video import VideoWriter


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
                    if _played_clip(cut, index + 1, video, Fraction(*reel.frame_rate), control):
                        continue
                    picture = _take(cut, index + 1, control)
                    if picture is None:
                        picture = sketch(cut.staging, video.size, seed=order.seed + index, control=control)
                    if cut.movement not in MOVES:
                        video.hold(picture, cut.frames, check=control.check)
                        continue
                    for moved, frames in moving(picture, cut.movement, cut.frames, video.size):
                        video.play(moved, frames, check=control.check)
            control.progress(1)
            return Rendered(path.read_bytes(), model="animatic")


def _played_clip(cut: Cut, number: int, video: "VideoWriter", rate: Fraction, control: Control) -> bool:
    from media_jobs.imaging.footage import DamagedVideo, footage

    if not (data := control.picture(cut.clip) if cut.clip else None):
        return False
    kind = "video/mp4" if data[4:8] == b"ftyp" else "video/webm"
    try:
        for picture, frames in footage(
            BytesIO(data), kind, rate=rate, frames=cut.frames, check=control.check
        ):
            video.play(picture, frames, check=control.check)
    except DamagedVideo:
        raise BackendError(f"The video of shot {number} can't be read.", permanent=True) from None
    return True


def _take(cut: Cut, number: int, control: Control) -> Image.Image | None:
    data = control.picture(cut.slot) if cut.slot else None
    if data is None:
        return None
    try:
        return open_picture(data)
    except UnreadablePicture as error:
        control.warn(f"The frame of shot {number} can't be read, as {error}. A sketch stands in for it.")
        return None
