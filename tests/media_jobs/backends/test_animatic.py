from io import BytesIO
from uuid import uuid4

import av
import pytest
from PIL import Image, ImageChops, ImageStat

from media_jobs.backends.animatic import AnimaticBackend
from media_jobs.backends.base import BackendError, Canceled
from media_jobs.backends.orders import Cut, Medium, Order, Reel, Staging
from media_jobs.backends.sketch import sketch
from tests.media_jobs.backends.control import FakeControl

STAGING = Staging(slugline="EXT. FIELD - DUSK", characters=("ANNA",))
SLOT = uuid4()


def order(*cuts, rate=(24000, 1001)):
    reel = Reel(cuts=cuts, frame_rate=rate)
    return Order(medium=Medium.VIDEO, prompt="", layout=reel, width=160, height=90, seed=7)


def frames(order, control):
    with av.open(BytesIO(AnimaticBackend().render(order, control).data)) as container:
        return [frame.to_image() for frame in container.decode(video=0)]


def red_square():
    file = BytesIO()
    Image.new("RGB", (50, 50), "red").save(file, "PNG")
    return file.getvalue()


def test_a_shot_shows_its_take_letterboxed_until_the_cut():
    cuts = (Cut(staging=STAGING, frames=3, slot=SLOT), Cut(staging=STAGING, frames=2))
    shown = frames(order(*cuts), FakeControl(pictures={SLOT: red_square()}))
    assert [frame == shown[0] for frame in shown] == [True, True, True, False, False]
    assert shown[0].getpixel((80, 45)) == pytest.approx((255, 0, 0), abs=6)
    assert shown[0].getpixel((5, 45)) == pytest.approx((0, 0, 0), abs=6)


@pytest.mark.parametrize("slot", [None, SLOT])
def test_a_shot_with_no_take_is_sketched_on_the_spot(slot):
    (shown,) = frames(order(Cut(staging=STAGING, frames=1, slot=slot)), FakeControl())
    expected = sketch(STAGING, (160, 90), seed=7, control=FakeControl())
    assert ImageStat.Stat(ImageChops.difference(shown, expected).convert("L")).mean[0] < 6


def test_a_damaged_take_is_sketched_with_a_warning():
    control = FakeControl(pictures={SLOT: red_square()[:60]})
    assert len(frames(order(Cut(staging=STAGING, frames=2, slot=SLOT)), control)) == 2
    assert "shot 1" in control.warnings[0]


def test_a_cancel_is_noticed_in_the_middle_of_a_long_hold():
    class CanceledLater(FakeControl):
        checks = 0

        def check(self):
            self.checks += 1
            if self.checks > 300:
                raise Canceled

    control = CanceledLater(pictures={SLOT: red_square()})
    with pytest.raises(Canceled):
        AnimaticBackend().render(order(Cut(staging=STAGING, frames=100_000, slot=SLOT)), control)


def test_progress_follows_the_cuts():
    control = FakeControl()
    frames(order(*[Cut(staging=STAGING, frames=1)] * 4), control)
    assert control.fractions == [0, 0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize("bad", [order(), order(Cut(staging=STAGING, frames=1), rate=(24, 0))])
def test_an_impossible_reel_fails_for_good(bad):
    assert AnimaticBackend().refusal(bad)
    with pytest.raises(BackendError) as failure:
        AnimaticBackend().render(bad, FakeControl())
    assert failure.value.permanent
