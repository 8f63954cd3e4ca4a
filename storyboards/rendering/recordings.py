"""A person's own reading of a shot, uploaded or recorded in a browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from media_jobs.audio.containers import UnreadableAudio
from media_jobs.common.errors import Invalid
from media_jobs.filestore.inspection import check_size
from media_jobs.imaging.pictures import as_file, file_size
from storyboards import limits

_RATES = (8000, 48_000)


@contextmanager
def as_reading(data: bytes | IO[bytes]) -> Iterator[IO[bytes]]:
    """The same sound as a WAV with no tags, like a spoken take. Raises `Invalid`.

    What one browser records, another may not play, and it has no length or index to seek by.
    """
    from media_jobs.audio.decoding import decode, probe
    from media_jobs.audio.wav import write_wav

    file = as_file(data)
    check_size(file_size(file))
    with TemporaryFile() as reading:
        try:
            info = probe(file, most_seconds=limits.READING_SECONDS)
            rate, channels = min(max(info.rate, _RATES[0]), _RATES[1]), min(info.channels, 2)
            write_wav(reading, decode(file, rate=rate, channels=channels), rate=rate, channels=channels)
        except UnreadableAudio as error:
            raise Invalid(str(error)) from error
        yield reading
