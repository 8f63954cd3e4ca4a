"""The shipped workflows on a real ComfyUI, which must have a checkpoint and the Wan 2.2 5B files."""

from uuid import uuid4

import pytest

from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.filestore.inspection import inspect
from tests.generators.fixtures import real
from tests.generators.orders import frames_in, image_order, video_order
from tests.generators.server import png
from tests.media_jobs.backends.control import FakeControl


@pytest.mark.timeout(900)
@pytest.mark.parametrize("start_from", [None, uuid4()], ids=["text", "image"])
@pytest.mark.parametrize("make_order", [image_order, video_order])
def test_a_shipped_workflow_runs_and_reports_its_steps(make_order, start_from):
    backend = ComfyUIBackend(url=real("SHOTLOCK_TEST_COMFYUI_URL"))
    if gaps := [finding.message for finding in backend.diagnose() if finding.remedy]:
        pytest.skip(gaps[0])
    order = make_order(width=64, height=32, steps=2, start_from=start_from, seed=uuid4().int % 2**32)

    result = backend.render(order, control := FakeControl(pictures={start_from: png()}))

    info = inspect(result.data, order.medium)
    assert (info.width, info.height, control.fractions) == (64, 32, [0.475, 0.95])
    assert make_order is image_order or frames_in(result.data) == 10
