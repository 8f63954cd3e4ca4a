"""The audio tracks of a timeline. Each sound's media is a 48 kHz WAV, which every editing program reads."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import opentimelineio as otio

from media_jobs.audio.mixing import RATE, Tape
from media_jobs.audio.wav import write_wav
from storyboards.exporters.monitor import Monitor
from storyboards.exporters.names import ascii_stem, file_url, one_line
from storyboards.exporters.snapshot import Board
from storyboards.exporters.sound import reading_sounds, samples_in
from storyboards.review.sounds import Sound, SoundKind

_CHANNELS = {SoundKind.DIALOGUE: 1, SoundKind.TRACK: 2}
_LANE_NAMES = {SoundKind.DIALOGUE: "Dialogue", SoundKind.TRACK: "Tracks"}
#: Final Cut's highest level: 12 dB.
_MAX_LEVEL = 3.98109


@dataclass(frozen=True)
class AudioClip:
    sound: Sound
    #: Its media, from the timeline's folder.
    path: str
    frames: int
    media_frames: int

    @property
    def end(self) -> int:
        return self.sound.start + self.frames


@dataclass(frozen=True)
class Lane:
    """One audio track of the timeline. Its clips don't overlap."""

    name: str
    channels: int
    clips: list[AudioClip]


def write_lanes(board: Board, folder: Path, monitor: Monitor) -> list[Lane]:
    """Write the media, and lay the sounds out on as few lanes as they need, dialogue first."""
    clips = []
    with reading_sounds(board, monitor) as sounds:
        for sound in board.sounds:
            # Clips last whole frames, so the media is filled up with silence to the next one.
            whole, channels = _frames(sound.take.seconds or 0, board.rate), _CHANNELS[sound.kind]
            samples = samples_in(whole, board.rate)
            # The name holds no id of a shot, which an import would take it for.
            key = hashlib.sha256(f"{sound.take.id} {samples}".encode()).hexdigest()[:8]
            path = folder / f"{ascii_stem(sound.name) or 'sound'}_{sound.kind}_{key}v.wav"
            if not path.exists():
                tape = Tape(sounds.blocks(sound, channels=channels), channels)
                with closing(tape), path.open("wb") as file:
                    write_wav(file, tape.play(samples), rate=RATE, channels=channels)
                if sound.name in sounds.unreadable:  # Or it would stand for the real one in later exports.
                    path = path.rename(path.with_name(f"silent_{path.name}"))
            clips.append(
                AudioClip(sound, f"{folder.name}/{path.name}", _frames(sound.seconds, board.rate), whole)
            )
    return [lane for kind in SoundKind for lane in _lanes(kind, clips)]


def _frames(seconds: float, rate: Fraction) -> int:
    return max(math.ceil(round(seconds * rate, 3)), 1)


def _lanes(kind: SoundKind, clips: Sequence[AudioClip]) -> list[Lane]:
    lanes: list[Lane] = []
    for clip in (clip for clip in clips if clip.sound.kind == kind):
        if lane := next((lane for lane in lanes if lane.clips[-1].end <= clip.sound.start), None):
            lane.clips.append(clip)
        else:
            lanes.append(Lane(f"{_LANE_NAMES[kind]} {len(lanes) + 1}", _CHANNELS[kind], [clip]))
    return lanes


def as_otio_track(lane: Lane, rate: Fraction) -> Any:
    """The format has no field for a gain, so that is in our metadata."""

    def span(start: int, frames: int) -> Any:
        return otio.opentime.TimeRange(*(otio.opentime.RationalTime(n, float(rate)) for n in (start, frames)))

    track, reached = otio.schema.Track(lane.name, kind=otio.schema.TrackKind.Audio), 0
    for each in lane.clips:
        sound, media = each.sound, otio.schema.ExternalReference(each.path, span(0, each.media_frames))
        if sound.start > reached:
            track.append(otio.schema.Gap(source_range=span(0, sound.start - reached)))
        clip = otio.schema.Clip(one_line(sound.name), media, span(sound.skip, each.frames))
        clip.metadata["shotlock"] = {sound.kind.value: str(sound.id), "gain": sound.gain}
        clip.enabled = sound.gain > 0
        track.append(clip)
        reached = each.end
    return track


def as_xml_tracks(lanes: Sequence[Lane], rate: Element, location: str) -> Iterator[Element]:
    """As Premiere writes them: a stereo lane is two tracks, one for each channel, whose clips are linked."""
    files: dict[str, str] = {}
    before = 0
    for lane in lanes:
        for channel in range(lane.channels):
            track = Element(
                "track",
                currentExplodedTrackIndex=str(channel),
                totalExplodedTrackCount=str(lane.channels),
                premiereTrackType="Stereo",
            )
            for place, clip in enumerate(lane.clips, 1):
                ids = [f"audio-{before + 1 + each}-{place}" for each in range(lane.channels)]
                item = _clip_item(clip, ids[channel], rate)
                item.set("premiereChannelType", "stereo" if lane.channels == 2 else "mono")
                item.append(_file(clip, lane.channels, rate, location, files))
                _add(item, "sourcetrack", mediatype="audio", trackindex=channel + 1)
                item.append(_level(clip.sound.gain))
                for index, key in enumerate(ids if ids[1:] else (), before + 1):
                    where = {"trackindex": index, "clipindex": place, "groupindex": 1}
                    _add(item, "link", linkclipref=key, mediatype="audio", **where)
                track.append(item)
            if lane.channels == 2:
                SubElement(track, "outputchannelindex").text = str(channel + 1)
            yield track
        before += lane.channels


def _clip_item(clip: AudioClip, key: str, rate: Element) -> Element:
    sound = clip.sound
    times = {"start": sound.start, "end": clip.end, "in": sound.skip, "out": sound.skip + clip.frames}
    item = _add(
        None, "clipitem", name=one_line(sound.name), enabled="TRUE", duration=clip.media_frames, **times
    )
    item.set("id", key)
    item.append(deepcopy(rate))
    return item


def _file(clip: AudioClip, channels: int, rate: Element, location: str, files: dict[str, str]) -> Element:
    """A file is written out once, and after that is only an id."""
    if clip.path in files:
        return Element("file", id=files[clip.path])
    url, name = file_url(location or "/", clip.path), clip.path.rpartition("/")[2]
    file = _add(None, "file", name=name, pathurl=url, duration=clip.media_frames)
    file.set("id", files.setdefault(clip.path, f"audio-file-{len(files) + 1}"))
    file.append(deepcopy(rate))
    audio = _add(_add(file, "media"), "audio", channelcount=channels)
    _add(audio, "samplecharacteristics", depth=16, samplerate=RATE)
    return file


def _level(gain: float) -> Element:
    kinds = dict.fromkeys(("effectid", "effectcategory", "effecttype"), "audiolevels")
    effect = _add(level := Element("filter"), "effect", name="Audio Levels", **kinds, mediatype="audio")
    values = {"valuemin": 0, "valuemax": _MAX_LEVEL, "value": f"{min(gain, _MAX_LEVEL):.5f}"}
    _add(effect, "parameter", parameterid="level", name="Level", **values)
    return level


def _add(parent: Element | None, tag: str, /, **fields: object) -> Element:
    element = Element(tag) if parent is None else SubElement(parent, tag)
    for name, value in fields.items():
        SubElement(element, name).text = str(value)
    return element
