"""The picture that an order starts from, and its references, in the form that generators expect."""

from io import BytesIO

from PIL import Image, ImageOps

from media_jobs.backends.base import BackendError, Control
from media_jobs.backends.orders import Order
from media_jobs.imaging.pictures import UnreadablePicture, open_picture

#: How far a result strays from its start image when the order doesn't say.
DEFAULT_STRENGTH = 0.6
#: Models scale a reference to about a megapixel, so a larger one only takes longer to send.
REFERENCE_SIDE = 1536


def start_image(order: Order, control: Control) -> Image.Image | None:
    """Upright, opaque, and cropped about its centre to the order's size. A take may be anyone's upload."""
    if order.start_from is None:
        return None
    try:
        picture = open_picture(control.picture(order.start_from) or b"")
    except UnreadablePicture:
        raise BackendError("The image to start from can't be read.", permanent=True) from None
    return ImageOps.fit(picture, (order.width, order.height), Image.Resampling.LANCZOS)


def reference_images(order: Order, control: Control) -> list[Image.Image]:
    """Upright, opaque and whole: a crop might cut off the face."""
    pictures = []
    for number, reference in enumerate(order.references, start=1):
        try:
            picture = open_picture(control.picture(reference.slot) or b"")
        except UnreadablePicture:
            raise BackendError(f"Reference picture {number} can't be read.", permanent=True) from None
        picture.thumbnail((REFERENCE_SIDE, REFERENCE_SIDE), Image.Resampling.LANCZOS)
        pictures.append(picture)
    return pictures


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
