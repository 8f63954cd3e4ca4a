"""What a prompt on a ComfyUI server costs."""

from decimal import Decimal

import pytest
from django.db.models.functions import Now

from media_jobs.backends import get_backend
from media_jobs.models import Attempt, Server
from media_jobs.scheduling.slots import cancel_job
from tests.jobs import run
from tests.media_jobs.spending.helpers import ledger, money, price, render


@pytest.mark.parametrize(
    ("recorded", "canceled", "row"),
    [
        ({"gpu_started_at": Now(), "gpu_seconds": 90}, False, (Decimal("1.05"), "billed")),
        ({"gpu_started_at": Now()}, True, (6, "unknown")),
        ({"prompt_open": True}, True, (6, "unknown")),
        ({"prompt_open": False}, True, (0, "nothing")),
    ],
    ids=["ran", "stopped", "may still run", "only waited"],
)
def test_a_prompt_is_priced_by_what_the_pool_recorded(series, wide, scripted, recorded, canceled, row):
    price("scripted", price="1", price_per_gpu_hour="2", ceiling="5")
    server, job = Server.objects.create(name="gpu-1", url="http://gpu-1.test"), render(wide)

    def record(control):
        Attempt.objects.update(server=server, **recorded)
        if canceled:
            cancel_job(job_id=job.pk)
            control.sleep(30)

    get_backend("scripted").meanwhile = record
    run(job)

    assert (ledger(), money(series)) == ([row], (row[0], 0))
