"""Pictures and readings that say what they were made for, so that a wrong target shows in the file itself."""

import io
import wave

import msgspec
from PIL import Image, PngImagePlugin


class Caption(msgspec.Struct, frozen=True):
    #: The name of the scene or shot that the picture shows.
    subject: str
    description: str = ""
    job: str = ""
    claim: int = 0
    #: The subject of the picture that it started from.
    started_from: str = ""


def draw(caption: Caption) -> bytes:
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("caption", msgspec.json.encode(caption).decode())
    buffer = io.BytesIO()
    Image.new("RGB", (64, 36), "grey").save(buffer, "PNG", pnginfo=notes)
    return buffer.getvalue()


def record(caption: Caption) -> bytes:
    """A WAV whose samples spell the caption."""
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(msgspec.json.encode(caption).ljust(1600))
    return buffer.getvalue()


def read(data: bytes) -> Caption:
    """Raises OSError if the file is not whole."""
    if data.startswith(b"RIFF"):
        with wave.open(io.BytesIO(data)) as sound:
            samples = sound.readframes(sound.getnframes())
            if len(samples) < 2 * sound.getnframes():
                raise OSError("The reading is cut short.")
        return msgspec.json.decode(samples, type=Caption)
    with Image.open(io.BytesIO(data)) as picture:
        picture.load()
        return msgspec.json.decode(str(picture.info["caption"]), type=Caption)
