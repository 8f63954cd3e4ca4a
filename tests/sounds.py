"""Audio files for tests, and what is heard in them."""

import io

import av
import numpy as np

from media_jobs.audio.decoding import decode

#: Container, codec and the muxer's options. The last two are what browsers record.
FORMS = {
    "wav": ("wav", "pcm_s16le", {}),
    "wav-24": ("wav", "pcm_s24le", {}),
    "wav-float": ("wav", "pcm_f32le", {}),
    "mp3": ("mp3", "libmp3lame", {}),
    "m4a": ("ipod", "aac", {}),
    "flac": ("flac", "flac", {}),
    "ogg": ("ogg", "libopus", {}),
    "recorded-webm": ("webm", "libopus", {"live": "1"}),
    "recorded-mp4": ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov"}),
}


def encoded(samples, form="wav", *, rate=48_000, layout="mono", title=""):
    """A file with these samples in each channel."""
    container, codec, options = FORMS[form]
    file = io.BytesIO()
    with av.open(file, "w", format=container, container_options=options) as target:
        if title:
            target.metadata["title"] = title
        stream = target.add_stream(codec, rate=rate, layout=layout)
        rows = np.tile(np.asarray(samples, np.float32), (stream.layout.nb_channels, 1))
        frame = av.AudioFrame.from_ndarray(rows, format="fltp", layout=layout)
        frame.sample_rate, frame.pts = rate, 0
        target.mux(stream.encode(frame))
        target.mux(stream.encode(None))
    return file.getvalue()


def tone(seconds=1.0, form="wav", *, pitch=440, level=0.5, rate=48_000, **options):
    samples = level * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
    return encoded(samples, form, rate=rate, **options)


def heard(data, *, rate=48_000):
    """The file's samples, in one channel."""
    return np.concatenate(list(decode(io.BytesIO(data), rate=rate, channels=1)), axis=1)[0]


def pitch_of(samples, *, rate=48_000):
    return round(np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples))
