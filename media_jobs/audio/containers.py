"""The kinds of audio file that are read. Each is told by its first bytes, whatever the file is called."""

import re
from dataclasses import dataclass
from typing import IO


class UnreadableAudio(Exception):
    """Its message is a sentence that names the cause."""


@dataclass(frozen=True)
class Container:
    #: It is named, never guessed: FFmpeg also reads playlists, which would make it fetch things.
    format: str
    extension: str
    content_type: str


WAV = Container("wav", "wav", "audio/wav")

_SIGNATURES = {
    rb"(RIFF|RF64|BW64)....WAVE": WAV,
    rb"fLaC": Container("flac", "flac", "audio/flac"),
    rb"OggS": Container("ogg", "ogg", "audio/ogg"),
    rb"....ftyp": Container("mp4", "m4a", "audio/mp4"),
    rb"\x1a\x45\xdf\xa3": Container("webm", "webm", "audio/webm"),
    # Some taggers leave padding between their tag and the first frame.
    rb"\0*\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": Container("mp3", "mp3", "audio/mpeg"),
}
_ID3_HEADER = 10


def container_of(file: IO[bytes]) -> Container:
    """Leaves the file at its start."""
    file.seek(0)
    header = file.read(_ID3_HEADER)
    if not header:
        raise UnreadableAudio("The file is empty.")
    file.seek(_tag_size(header))
    start = file.read(8192)
    file.seek(0)
    for signature, container in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return container
    raise UnreadableAudio("The file is not WAV, MP3, M4A, FLAC, Ogg or WebM audio.")


def _tag_size(header: bytes) -> int:
    """An ID3 tag may stand before MP3 or FLAC. Its size is given in four bytes of seven bits."""
    if not header.startswith(b"ID3"):
        return 0
    return _ID3_HEADER + sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(header[6:])))
