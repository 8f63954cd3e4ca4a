import io

import numpy as np
import pytest

from media_jobs.audio.containers import UnreadableAudio
from media_jobs.audio.decoding import decode, probe
from media_jobs.audio.wav import write_wav
from media_jobs.audio.waveform import peaks
from tests.sounds import FORMS, encoded, heard, pitch_of, tone


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", ["mono", "stereo"])
def test_each_form_gives_its_length_pitch_and_level(form, layout):
    data = tone(1, form, layout=layout, title="Take one")
    assert probe(io.BytesIO(data)).seconds == pytest.approx(1, abs=0.03)
    samples = heard(data, rate=22_050)
    assert len(samples) == pytest.approx(22_050, rel=0.03)
    assert pitch_of(samples, rate=22_050) == pytest.approx(440, abs=2)
    assert samples[5000:15000].std() == pytest.approx(0.5 / 2**0.5, rel=0.05)


@pytest.mark.parametrize("rate", [8000, 11_025, 44_100, 192_000])
def test_any_rate_is_read(rate):
    data = tone(0.5, rate=rate)
    assert (probe(io.BytesIO(data)).rate, len(heard(data))) == (rate, pytest.approx(24_000, abs=3))


def test_one_channel_is_as_loud_in_two_and_six_become_two():
    both = np.concatenate(list(decode(io.BytesIO(tone()), rate=48_000)), axis=1)
    assert both.max(axis=1) == pytest.approx([0.5, 0.5], abs=0.001)
    assert {len(block) for block in decode(io.BytesIO(tone(layout="5.1")), rate=48_000)} == {2}


def test_mp3s_that_were_joined_are_read_through():
    joined = tone(1, "mp3", rate=44_100, title="One") + tone(1, "mp3", layout="stereo", title="Two")
    assert len(heard(joined)) == pytest.approx(96_000, rel=0.06)


def test_a_wav_that_was_streamed_has_the_length_of_its_samples():
    data = tone(1)
    at = data.index(b"data") + 4
    streamed = data[:4] + b"\xff" * 4 + data[8:at] + b"\xff" * 4 + data[at + 4 :]
    assert probe(io.BytesIO(streamed)).seconds == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"#EXTM3U\nsong.mp3\n", "not WAV, MP3"),
        ("\ufeffINT. HALL".encode("utf-16-le"), "not WAV, MP3"),
        (tone(1, "m4a")[:3000], "damaged or cut short"),
        (b"fLaC" + bytes(100), "damaged|no sound"),
        (tone(1)[:78], "no sound"),
        (tone(61, rate=8000), "limit of 1 minute"),
    ],
    ids=["empty", "playlist", "text", "half", "damaged", "no samples", "long"],
)
def test_what_is_not_audio_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableAudio, match=cause):
        probe(io.BytesIO(data), most_seconds=60)


def test_peaks_follow_the_sound():
    samples = np.zeros(48_000 + 100)
    samples[24_100:24_800] = 0.5
    found = peaks(io.BytesIO(encoded(samples)))
    assert len(found) == 51
    assert [index for index, level in enumerate(found) if level > 100] == [25]


def test_a_written_wav_gives_its_samples_back():
    data, copy = tone(0.1, layout="stereo"), io.BytesIO()
    write_wav(copy, decode(io.BytesIO(data), rate=48_000), rate=48_000, channels=2)
    assert np.array_equal(heard(copy.read()), heard(data))
