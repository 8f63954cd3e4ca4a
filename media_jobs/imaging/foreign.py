"""Pictures that browsers don't show: HEIC from phones, TIFF from scanners, and Photoshop's PSD."""

import struct
from io import SEEK_CUR
from typing import IO

from PIL import ExifTags, Image, ImageSequence

_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
#: Photoshop's image resource whose fifth byte says whether the file has a flattened copy of its layers.
_VERSION_INFO = 1057
#: Marks a TIFF's thumbnail or mask, as opposed to a page.
_NOT_A_PAGE = 0b101


class UnfitPicture(Exception):
    """The file is sound, but isn't one flat picture. The message says how to save it instead."""


def foreign_format(file: IO[bytes]) -> str | None:
    """Pillow's name for the format, if it is one of these. Pillow can then open it."""
    file.seek(0)
    header = file.read(26)
    file.seek(0)
    if header[4:8] == b"ftyp" and header[8:12] in _HEIF_BRANDS:
        import pi_heif  # Loaded late: most processes never see a HEIC.

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        return "HEIF"
    if header.startswith(b"8BPS"):
        if header[22:24] in (b"\0\x10", b"\0\x20"):
            raise UnfitPicture("The PSD has more than 8 bits a channel. Save it with 8, or as a PNG or TIFF.")
        return "PSD"
    return "TIFF" if header.startswith(_TIFF_SIGNATURES) else None


def check_flat(picture: Image.Image) -> None:
    if picture.format == "TIFF":
        frames = ImageSequence.Iterator(picture)
        pages = (
            1 for each in frames if not each.getexif().get(ExifTags.Base.NewSubfileType, 0) & _NOT_A_PAGE
        )
        if next(pages, 0) + next(pages, 0) > 1:
            raise UnfitPicture("The TIFF has several pages. Save each as a file of its own.")
        picture.seek(0)
    for number, _, data in getattr(picture, "resources", ()):
        if number == _VERSION_INFO and data[4:5] == b"\0":
            raise UnfitPicture("The PSD has only layers. Flatten it, or save it with Maximize Compatibility.")


def has_spare_channel(picture: Image.Image, file: IO[bytes]) -> bool:
    """Pillow takes a PSD's fourth channel for transparency, even where it is a saved selection.

    Only a negative count of layers says that it is transparency.
    """
    if (picture.format, picture.mode) != ("PSD", "RGBA"):
        return False
    file.seek(26)
    for _ in ("colour mode data", "image resources"):
        file.seek(int.from_bytes(file.read(4)), SEEK_CUR)
    section, listed, layers = struct.unpack(">IIh", file.read(10))
    return not (section and listed and layers < 0)
