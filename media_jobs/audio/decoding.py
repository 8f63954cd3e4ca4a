"""Reads an audio file a block at a time, so that memory doesn't grow with its length."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, groupby
from typing import IO, cast

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray

from media_jobs.audio.containers import Container, UnreadableAudio, container_of

#: Samples from -1 to 1, with a row for each channel.
Block = NDArray[np.float32]


@dataclass(frozen=True)
class AudioInfo:
    container: Container
    #: FFmpeg's name, such as `pcm_s16le`, `aac` or `opus`.
    codec: str
    seconds: float
    rate: int
    channels: int


def probe(file: IO[bytes], *, most_seconds: float | None = None) -> AudioInfo:
    """Describe the file, or raise `UnreadableAudio`. Its length is what decodes, whatever its header says."""
    with _opened(file) as source:
        _check_packets(source, most_seconds)
    with _opened(file) as source:
        codec = source.streams.audio[0].codec_context
        seconds = sum(Fraction(frame.samples, frame.sample_rate) for frame in _frames(source))
        name, rate, channels = codec.codec.canonical_name, codec.sample_rate, codec.layout.nb_channels
    if not seconds:
        raise UnreadableAudio("The file holds no sound that can be read.")
    _check_length(seconds, most_seconds)
    return AudioInfo(container_of(file), name, float(seconds), rate, channels)


def decode(file: IO[bytes], *, rate: int, channels: int = 2) -> Generator[Block]:
    """The sound at this rate, in one channel or two. Raises `UnreadableAudio`.

    The levels are a browser's: one channel is copied into two, and two are averaged into one.
    """
    with _opened(file) as source:
        # Files that were joined end to end can change their form part of the way through.
        for (_, _, count), frames in groupby(_frames(source), key=_form):
            resampler = av.AudioResampler("fltp", "mono" if count == 1 else "stereo", rate)
            for frame in chain(frames, [None]):
                for resampled in resampler.resample(frame):
                    yield _with_channels(cast(Block, resampled.to_ndarray()), channels)


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[InputContainer]:
    container = container_of(file)
    try:
        with av.open(file, "r", format=container.format, metadata_errors="ignore") as source:
            if not source.streams.audio:
                raise UnreadableAudio("The file has no sound in it.")
            if source.streams.audio[0].codec_context is None:
                raise UnreadableAudio("The file's sound is in a codec that can't be read.")
            yield source
    except av.FFmpegError as error:
        raise UnreadableAudio(f"The {container.extension.upper()} file is damaged or cut short.") from error
    finally:
        with suppress(ValueError):  # Whoever gave up on the blocks may have closed the file.
            file.seek(0)


def _check_packets(source: InputContainer, most_seconds: float | None) -> None:
    """Refuse what can be refused without decoding."""
    if any(not stream.disposition & Disposition.attached_pic for stream in source.streams.video):
        raise UnreadableAudio("The file is a video. Send its sound alone.")
    stream = source.streams.audio[0]
    packets = ticks = 0
    for packet in source.demux(stream):
        packets += bool(packet.size)
        ticks += packet.duration or 0
    if packets < stream.frames and source.format.name != "wav":
        raise UnreadableAudio("The file is cut short.")
    # An encoder's padding is in the packets, but is not heard.
    _check_length(ticks * (stream.time_base or Fraction()) - 1, most_seconds)


def _check_length(seconds: Fraction, most_seconds: float | None) -> None:
    if most_seconds is not None and seconds > most_seconds:
        raise UnreadableAudio(f"The sound is longer than the limit of {most_seconds / 60:g} minutes.")


def _frames(source: InputContainer) -> Iterator[av.AudioFrame]:
    for packet in source.demux(source.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.InvalidDataError:
            continue  # As players do: a tag in the middle or at the end of an MP3 reads as a bad packet.
        for frame in frames:
            frame.pts = None
            yield frame


def _form(frame: av.AudioFrame) -> tuple[str, int, int]:
    return frame.format.name, frame.sample_rate, frame.layout.nb_channels


def _with_channels(block: Block, channels: int) -> Block:
    block = np.nan_to_num(block, posinf=1, neginf=-1)  # A float WAV can hold anything.
    if len(block) == channels:
        return block
    return np.repeat(block, 2, axis=0) if channels == 2 else block.mean(axis=0, keepdims=True)
