"""Opens pictures as a viewer shows them, and fits them to a frame."""

from io import BytesIO

from PIL import Image, ImageOps


class UnreadablePicture(ValueError):
    """The bytes are not a whole image file."""


def open_picture(data: bytes) -> Image.Image:
    """An image file as a viewer shows it: upright, in RGB, and on white where it is transparent."""
    try:
        with Image.open(BytesIO(data)) as picture:
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
            return _flatten(picture)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnreadablePicture("it is damaged, too large or not an image") from error


def letterbox(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The whole picture, as large as fits, centred on black."""
    picture = _flatten(picture)
    if picture.size == size:
        return picture
    scale = min(size[0] / picture.width, size[1] / picture.height)
    width, height = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    frame = Image.new("RGB", size)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3)
    frame.paste(fitted, ((size[0] - width) // 2, (size[1] - height) // 2))
    return frame


def _flatten(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Pillow clips 16-bit greys to white rather than scale them.
        picture = picture.convert("I").point(lambda level: level * (1 / 257)).convert("L")
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
