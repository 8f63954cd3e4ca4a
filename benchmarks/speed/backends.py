import io
import time
from pathlib import Path

from PIL import Image

from media_jobs.backends.base import Backend, Control, Rendered
from media_jobs.backends.orders import Medium, Order


class Idle(Backend):
    """Waits as a worker waits for a GPU, and hands back a picture that it made earlier."""

    media = frozenset({Medium.IMAGE})

    def __init__(self, seconds: float, size: tuple[int, int], log: str = "") -> None:
        self.seconds, self.log = seconds, log
        buffer = io.BytesIO()
        # Noise, so that the file is as large and as slow to check as a model's.
        Image.merge("RGB", [Image.effect_noise(size, 12) for _ in "RGB"]).save(buffer, "PNG")
        self.picture = buffer.getvalue()

    def render(self, order: Order, control: Control) -> Rendered:
        if self.seconds:
            with Path(self.log).open("a") as file:
                file.write(f"{time.time()}\n")
            control.sleep(self.seconds)
        return Rendered(self.picture, "idle")
