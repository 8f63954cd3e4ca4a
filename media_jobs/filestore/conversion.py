"""Makes an uploaded HEIC, TIFF or PSD into a file that every browser and generator reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.filestore.inspection import check_size
from media_jobs.imaging.foreign import UnfitPicture, foreign_format
from media_jobs.imaging.pictures import OversizedPicture, UnreadablePicture, convert, file_size

#: A web process holds two copies of the picture. A phone's 48 million pixels fit.
MAX_CONVERTED_PIXELS = 50_000_000


@contextmanager
def for_browsers(file: IO[bytes], medium: Medium) -> Iterator[IO[bytes]]:
    """The file itself, or else a converted copy that lasts as long as the block."""
    check_size(file_size(file))
    with TemporaryFile() as copy:
        yield copy if medium == Medium.IMAGE and _converted(file, copy) else file


def _converted(file: IO[bytes], copy: IO[bytes]) -> bool:
    kind = None
    try:
        if kind := foreign_format(file):
            convert(file, kind, copy, max_pixels=MAX_CONVERTED_PIXELS)
    except UnfitPicture as error:
        raise Invalid(str(error)) from None
    except OversizedPicture:
        raise Invalid(
            f"The image has more than {MAX_CONVERTED_PIXELS // 10**6} million pixels. "
            "That is the limit for HEIC, TIFF and PSD."
        ) from None
    except UnreadablePicture as error:
        raise Invalid(f"The {kind} file is damaged, or of a kind that can't be read.") from error
    return bool(kind)
