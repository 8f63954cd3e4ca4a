"""What a server has, as its worker finds out and the server's row remembers."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction

from media_jobs.backends.comfyui.diagnosis import Fit
from media_jobs.backends.orders import Order
from media_jobs.models import Job, Server
from media_jobs.pool.driving import Driven
from media_jobs.pool.timings import KINDS_KEPT


def survey(driven: Driven, job: Job) -> Fit:
    """Ask the server whether it can run orders like this job's, and store that. Raises `BackendError`."""
    try:
        fit = driven.backend.fit(msgspec.convert(job.payload, Order))
    except msgspec.ValidationError:
        fit = Fit("", [])  # Its attempt will fail, and say why.
    _store(driven.id, job.needs, msgspec.to_builtins(fit))
    return fit


@transaction.atomic
def _store(server_id: UUID, needs: str, fit: Mapping[str, object]) -> None:
    server = Server.objects.select_for_update(no_key=True).only("fits").filter(pk=server_id).first()
    if server and server.fits.get(needs) != fit:
        kept = server.fits
        if len(kept) > KINDS_KEPT:
            wanted = Job.objects.filter(status="queued", needs__in=list(kept)).values_list("needs", flat=True)
            kept = {label: kept[label] for label in wanted.distinct()}
        Server.objects.filter(pk=server_id).update(fits=kept | {needs: fit})
