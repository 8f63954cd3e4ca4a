"""Two servers, each with a real worker beside it. No other process knows their addresses."""

import pytest

from media_jobs.models import Job, Server, Status
from storyboards.records.audit import audit
from storyboards.records.creation import create_shot
from tests.generators.comfyui_simulated import SimulatedComfyUI
from tests.jobs import live_jobs
from tests.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def test_workers_join_share_a_batch_and_each_stops_its_own_prompt(start_shotlock, api, chase):
    timing = {"render_seconds": 0.05, "load_seconds": 0}
    with SimulatedComfyUI(**timing) as attic, SimulatedComfyUI(**timing) as cellar:
        gpus = {"attic": attic, "cellar": cellar}
        for name, gpu in gpus.items():
            gpu.hold()
            start_shotlock("worker", "--comfyui", gpu.url, "--name", name)
        wait_until(lambda: Server.objects.filter(state="ready").count() == 2, 120)
        for n in range(8):
            create_shot(scene_id=chase.pk, description=f"Step {n}.")
        asked = {"backend": "comfyui", "width": 64, "height": 64}
        assert api.post(f"/api/v1/issues/{chase.issue_id}/render/", asked).json()["queued"] == 8

        wait_until(lambda: all(gpu.stalled and len(gpu.pending) == 1 for gpu in gpus.values()))
        canceled = {name: gpu.running[0][1] for name, gpu in gpus.items()}
        for name, job_id in canceled.items():
            assert Job.objects.get(pk=job_id).history.get().server.name == name
            assert api.post(f"/api/v1/jobs/{job_id}/cancel/").status_code == 200
        for name, gpu in gpus.items():
            wait_until(lambda: canceled[name] in gpu.history)  # noqa: B023
            gpu.resume()
        wait_until(lambda: not live_jobs())

    landed = [str(job.pk) for job in Job.objects.all() if job.status == Status.COMPLETED]
    assert (sorted(attic.rendered + cellar.rendered), len(landed), audit()) == (sorted(landed), 6, [])
