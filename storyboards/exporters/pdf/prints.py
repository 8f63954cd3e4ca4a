"""Makes the shots' pictures ready for print, a few ahead of the page.

A small cell gets the take's thumbnail as it is stored, so only new takes are decoded.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

from media_jobs.common.threads import ahead
from media_jobs.filestore import thumbnails
from media_jobs.filestore.files import thumbnail_name
from storyboards.exporters.pdf.document import Box, jpeg_for
from storyboards.exporters.pictures import Pictures, load, reading_storage
from storyboards.exporters.snapshot import BoardShot, Media

DPI, QUALITY = 200, 82
#: A thumbnail serves where it gives at least this many dots to the inch.
THUMBNAIL_DPI = 180


@dataclass(frozen=True)
class _Print:
    jpeg: bytes
    is_new_thumbnail: bool = False


def prints(
    wanted: Sequence[tuple[BoardShot, Box]], pictures: Pictures
) -> Generator[bytes | None, None, None]:
    """A JPEG for each shot that has a picture. `pictures` is told of the others."""
    with closing(ahead(lambda pair: _print(pair[0].picture, pair[1]), wanted)) as made:
        for (shot, _), found in zip(wanted, made, strict=True):
            if not found:
                pictures.note_lack(shot)
            elif found.is_new_thumbnail and shot.picture:
                thumbnails.keep_beside(shot.picture.take_id, thumbnail_name(shot.picture.name), found.jpeg)
            yield found.jpeg if found else None


def _print(media: Media | None, box: Box) -> _Print | None:
    if not media:
        return None
    is_small = max(box.width, box.height) / 72 * THUMBNAIL_DPI <= min(thumbnails.BOX)
    with reading_storage(media):
        if is_small and (stored := thumbnails.stored_thumbnail(media.name)):
            return _Print(stored)
    if not (picture := load(media, within=thumbnails.BOX if is_small else None)):
        return None
    if is_small:
        return _Print(thumbnails.thumbnail_of(picture.image), is_new_thumbnail=True)
    return _Print(jpeg_for(picture.image, box, dpi=DPI, quality=QUALITY))
