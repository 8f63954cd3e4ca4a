from fractions import Fraction
from itertools import groupby

import av
import pytest
from PIL import Image

from media_jobs.imaging.video import KEY_INTERVAL, write_video

COLOURS = [(200, 30, 30), (30, 200, 30), (30, 30, 200), (240, 240, 240), (10, 10, 10), (200, 200, 30)]
SIZE = (96, 64)


def write(path, lengths, *, rate=Fraction(24), size=SIZE):
    with write_video(path, size=size, frame_rate=rate) as video:
        for colour, frames in zip(COLOURS, lengths, strict=False):
            picture = Image.effect_mandelbrot(size, (-2, -1, 1, 1), 40).convert("RGB")
            picture.paste(colour, (0, 0, 32, 32))
            video.hold(picture, frames)
    return path


@pytest.mark.parametrize("rate", ["24000/1001", "24", "25", "30000/1001", "60"])
def test_every_picture_is_held_unchanged_for_exactly_its_frames(tmp_path, rate):
    lengths, rate = [1, 2, 1, KEY_INTERVAL + 1, 7, KEY_INTERVAL], Fraction(rate)
    with av.open(write(tmp_path / "a.mp4", lengths, rate=rate)) as container:
        stream = container.streams.video[0]
        frames = [(frame.pts * stream.time_base, frame.to_image()) for frame in container.decode(stream)]
        assert stream.duration * stream.time_base == sum(lengths) / rate
        assert stream.average_rate == rate
    assert [time for time, _ in frames] == [index / rate for index in range(sum(lengths))]
    holds = [list(hold) for _, hold in groupby((picture for _, picture in frames), key=Image.Image.tobytes)]
    assert [len(hold) for hold in holds] == lengths
    for hold, colour in zip(holds, COLOURS, strict=True):
        assert hold[0].getpixel((8, 8)) == pytest.approx(colour, abs=6)


def test_the_file_is_one_that_browsers_stream(tmp_path):
    path = write(tmp_path / "a.mp4", [5])
    with av.open(path) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_a_seek_into_a_long_hold_starts_from_a_key_frame_nearby(tmp_path):
    with av.open(write(tmp_path / "a.mp4", [10, 4 * KEY_INTERVAL])) as container:
        stream = container.streams.video[0]
        container.seek(int(Fraction(3 * KEY_INTERVAL, 24) / stream.time_base), stream=stream)
        frame = next(container.decode(stream))
        assert frame.pts * stream.time_base * 24 == 10 + 2 * KEY_INTERVAL
        assert frame.to_image().getpixel((8, 8)) == pytest.approx(COLOURS[1], abs=6)


def test_an_odd_side_grows_by_a_pixel(tmp_path):
    with av.open(write(tmp_path / "a.mp4", [2], size=(97, 65))) as container:
        assert next(container.decode(video=0)).to_image().size == (98, 66)


def test_a_failure_leaves_no_file(tmp_path):
    def fail_midway():
        with write_video(tmp_path / "a.mp4", size=SIZE, frame_rate=Fraction(24)) as video:
            video.hold(Image.new("RGB", SIZE), 3)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_midway()
    assert not list(tmp_path.iterdir())


def test_a_video_of_no_frames_is_refused(tmp_path):
    with pytest.raises(ValueError, match="at least one frame"):
        write(tmp_path / "a.mp4", [0])
