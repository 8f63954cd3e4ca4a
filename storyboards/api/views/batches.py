from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import NotFound
from media_jobs.models import Batch
from media_jobs.monitoring.estimates import seconds_left
from media_jobs.scheduling.batches import cancel_batch, count_jobs, find_batch
from media_jobs.spending.reports import cost_of_batch
from storyboards.accounts import access
from storyboards.api.serializers.batches import (
    BatchRetrySerializer,
    BatchStateSerializer,
    RetriedBatchSerializer,
    batch_answer,
)
from storyboards.api.views.base import View
from storyboards.models import Role
from storyboards.services.jobs import retry_batch


class BatchViewSet(ViewSetMixin, View):
    serializer_class = BatchStateSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """How many of the batch's jobs are in each state."""
        return self._show(self._batch())

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Cancel its queued and running jobs, and any that it has yet to queue."""
        batch = self._batch()
        cancel_batch(batch_id=batch.pk)
        return self._show(batch)

    @extend_schema(request=BatchRetrySerializer, responses=RetriedBatchSerializer)
    @action(["post"], detail=True)
    def retry(self, request: Request, pk: str) -> Response:
        """Queue its failed and canceled renders again, except where a request or choice has come since."""
        batch = self._batch()
        retried = retry_batch(batch_id=batch.pk, dry_run=self.body(BatchRetrySerializer)["dry_run"])
        response = self._show(batch)
        response.data["retried"] = batch_answer(retried)
        return response

    def _batch(self) -> Batch:
        missing = NotFound(f"There is no batch {self.kwargs['pk']}.")
        batch = find_batch(self.path_id(missing))
        access.authorize_series(self.user, batch.series_key, self.role_needed, missing=missing)
        return batch

    def _show(self, batch: Batch) -> Response:
        state: dict[str, object] = {"batch": batch, "requested_by": batch.requested_by or None}
        state |= {
            "counts": count_jobs(batch),
            "seconds_left": seconds_left(batch),
            "cost": None,
            "spent": None,
        }
        if access.role_in(self.user, batch.series_key) != Role.VIEWER:
            spent, reserved = cost_of_batch(batch)
            state |= {"cost": spent + reserved, "spent": spent}
        return Response(BatchStateSerializer(state).data)
