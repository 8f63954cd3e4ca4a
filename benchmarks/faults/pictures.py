"""Pictures that say what they were made for, so that a wrong target shows in the file itself."""

import io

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


def read(data: bytes) -> Caption:
    """Raises OSError if the picture is not whole."""
    with Image.open(io.BytesIO(data)) as picture:
        picture.load()
        return msgspec.json.decode(str(picture.info["caption"]), type=Caption)
