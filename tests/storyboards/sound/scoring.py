"""Gives a board tracks and readings, and listens to what is exported."""

import av
import numpy as np

from media_jobs.models import Take
from storyboards.models import Shot
from storyboards.records.editing import edit
from storyboards.rendering.takes import upload_take
from storyboards.rendering.tracks import upload_track
from storyboards.review.freezing import freeze
from storyboards.review.sounds import sounds_of
from tests.sounds import encoded, tone

RATE = 48_000


def add_track(issue, name="Theme", seconds=1, *, data=None, **fields):
    return upload_track(issue_id=issue.pk, data=data or tone(seconds), name=name, **fields)


def give_reading(shot, seconds=1, *, data=None, lines=()):
    """With `lines`, each (character, text, start, end), the take says when each is heard."""
    if lines:
        edit(Shot, shot.pk, {"dialogue": [{"character": name, "line": text} for name, text, *_ in lines]})
    take = upload_take(slot_id=shot.speech_id, data=data or tone(seconds, pitch=880))
    Take.objects.filter(pk=take.pk).update(lines=[{"start": start, "end": end} for *_, start, end in lines])
    return take


def placed(issue):
    """The frame on which each sound starts, by its name."""
    return {sound.name: sound.start for sound in sounds_of(freeze(issue.pk))}


def click(form="wav", *, rate=RATE, seconds=0.02):
    """Two milliseconds of tone, and then silence."""
    time = np.arange(round(seconds * rate)) / rate
    return encoded(0.7 * np.sin(2 * np.pi * 2000 * time) * (time < 0.002), form, rate=rate)


def sound_in(path):
    """An MP4's left channel, and the time at which a player plays its first sample."""
    with av.open(path) as container:
        frames = list(container.decode(audio=0))
    return np.concatenate([frame.to_ndarray()[0] for frame in frames]), frames[0].time


def clicks_in(path):
    """The time of each, going by the timestamps of its own packet. It holds one packet at a time."""
    times, last = [], -1.0
    with av.open(path) as container:
        for frame in container.decode(audio=0):
            for time in frame.time + np.flatnonzero(np.abs(frame.to_ndarray()[0]) > 0.3) / frame.sample_rate:
                times += [float(time)] if time - last > 0.01 else []
                last = time
    return times
