"""The outlines of audio takes. Like thumbnails, they are made on first request and then kept."""

from django.core.files.storage import default_storage

from media_jobs.filestore.files import waveform_name
from media_jobs.filestore.thumbnails import keep_beside
from media_jobs.models import Take

#: Ends a stored waveform, so that one which is half written is told from a short one.
_END = b"\nShotlock waveform 1"


def waveform(take: Take) -> bytes:
    """What `audio.waveform.peaks` gives. Raises OSError or `UnreadableAudio` if the file can't be read."""
    from media_jobs.audio.waveform import peaks

    name = waveform_name(take.file.name)
    try:
        with default_storage.open(name) as file:
            cached: bytes = file.read()
        if cached.endswith(_END):
            return cached.removesuffix(_END)
        default_storage.delete(name)
    except FileNotFoundError:
        pass
    with take.file.open("rb") as file:
        found = peaks(file)
    keep_beside(take.pk, name, found + _END)
    return found
