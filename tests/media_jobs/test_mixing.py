import random

import numpy as np

from media_jobs.audio.mixing import CEILING, RATE, Source, mix


def source(samples, start=0, *, playing=None, **fields):
    playing = [] if playing is None else playing

    def blocks():
        playing.append(start)
        try:
            yield from np.array_split(np.tile(np.float32(samples), (2, 1)), 7, axis=1)
        finally:
            playing.remove(start)

    return Source(blocks, start, **{"length": len(samples), **fields})


def mixed(sources, length):
    return np.concatenate(list(mix(sources, length)), axis=1)[0]


def test_a_quiet_mix_is_the_plain_sum_to_the_sample():
    dice, length = random.Random(1), 150_000
    expected, sources = np.zeros(3 * length), []
    for _ in range(20):
        samples = np.linspace(-0.02, 0.02, dice.randint(1, 80_000))
        start, skip, heard = (dice.randrange(most) for most in (length, len(samples), 80_000))
        sources.append(source(samples, start, skip=skip, length=heard, gain=2))
        part = samples[skip : skip + heard]
        expected[start : start + len(part)] += 2 * part
    assert np.allclose(mixed(sources, length), expected[:length], atol=1e-6)


def test_a_loud_mix_is_turned_down_without_distortion_and_comes_back_up():
    wave = np.sin(2 * np.pi * 440 * np.arange(4 * RATE) / RATE)
    for start in (32_768, 32_800, 40_000):  # On the border between two blocks, just after it, and within one.
        result = mixed([source(0.5 * wave), source(wave[start : 2 * RATE], start, gain=3)], 4 * RATE - 100)
        assert np.abs(result).max() <= CEILING + 1e-5
        spectrum = np.abs(np.fft.rfft(result[RATE : 2 * RATE]))
        assert np.delete(spectrum, 440).max() < 0.001 * spectrum[440]
        for part in (slice(0, start - 512), slice(3 * RATE, len(result))):
            assert np.allclose(result[part], 0.5 * wave[part], atol=1e-5)


def test_only_what_is_playing_is_open_and_giving_up_closes_it():
    playing = []
    blocks = mix([source(np.zeros(RATE), start * RATE, playing=playing) for start in range(30)], 30 * RATE)
    assert max(len(playing) for _ in zip(range(20), blocks, strict=False)) == 1
    blocks.close()
    assert playing == []
