"""Media jobs, which here are the renders. Refinements and exports are only under /api/v1/."""

from django.db.models import Q, QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.common.errors import Conflict, NotFound
from media_jobs.common.text import printable
from media_jobs.models import LIVE, Job, Kind, Status
from media_jobs.scheduling.batches import stop_queueing
from media_jobs.scheduling.slots import cancel_job, end_live_jobs
from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import as_uuid
from pipeline.portos.routes.options import render_options
from pipeline.portos.routes.ownership import owned_by
from pipeline.portos.routes.shapes.jobs import job_shapes, queue_positions
from pipeline.portos.routes.views.base import PortosView
from storyboards.accounts import access
from storyboards.accounts.discretion import Discretion
from storyboards.models import Member, Role
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import SURFACES
from storyboards.services.jobs import dismiss_job, retry_job

#: The list has no pages. PortOS keeps no more finished jobs than this either.
FINISHED_LISTED = 500

_RENDERS = Q(kind__in=(Kind.IMAGE, Kind.VIDEO), dismissed=False)


class JobView(PortosView):
    def jobs(self) -> QuerySet[Job]:
        return access.visible(self.user, Job.objects.filter(_RENDERS).select_related("take"))

    def job(self) -> Job:
        missing = NotFound(f"There is no job {printable(self.kwargs['job'])}.")
        job_id = as_uuid(self.kwargs["job"])
        if not (job := self.jobs().filter(pk=job_id).first() if job_id else None):
            raise missing
        access.authorize_series(self.user, job.series_key, self.role_needed, missing=missing)
        return job


class JobList(JobView):
    def get(self, request: Request) -> Response:
        query = self.asked(bodies.JobQuery)
        jobs = self.jobs().filter(owned_by(query.pop("owner"))) if "owner" in query else self.jobs()
        jobs = jobs.filter(**query)
        live = list(jobs.filter(status__in=LIVE).order_by("-status", "priority", "queued_at", "pk"))
        finished = jobs.exclude(status__in=LIVE).order_by("-finished_at")[:FINISHED_LISTED]
        seen = {job.pk for job in live}  # One may have finished between the two reads.
        return Response(
            job_shapes(live + [job for job in finished if job.pk not in seen], Discretion(self.user))
        )


class JobDetail(JobView):
    def get(self, request: Request, **path: str) -> Response:
        return Response(job_shapes([self.job()], Discretion(self.user))[0])

    def delete(self, request: Request, **path: str) -> Response:
        dismiss_job(job_id=self.job().pk)
        return Response({"ok": True})


class CancelJob(JobView):
    def post(self, request: Request, **path: str) -> Response:
        job = self.job()
        if not job.is_live:
            raise Conflict(f"The job is already {job.status}.", code="ALREADY_TERMINAL")
        cancel_job(job_id=job.pk)
        return Response({"ok": True, "status": "canceling" if job.status == Status.RUNNING else "canceled"})


class RetryJob(JobView):
    def post(self, request: Request, **path: str) -> Response:
        old = self.job()
        overrides = render_options(self.sent(bodies.RetryBody).get("params", {}))
        RenderOptions(**overrides)  # Refuses what is out of range, by name.
        job = retry_job(job_id=old.pk, overrides=overrides)
        dismiss_job(job_id=old.pk)
        position = queue_positions([job]).get(job.pk, 1)
        return Response(
            {"jobId": str(job.pk), "position": position, "status": "queued", "retriedFrom": str(old.pk)}
        )


class CancelQueued(JobView):
    def post(self, request: Request) -> Response:
        """In every series that the user may edit."""
        which = _RENDERS & Q(status=Status.QUEUED)
        if kind := self.asked(bodies.JobQuery).get("kind"):
            which &= Q(kind=kind)
        in_reach = Q()
        if not self.user.is_superuser:
            editable = Member.objects.filter(user=self.user).exclude(role=Role.VIEWER)
            in_reach = Q(series_key__in=editable.values("series"))
        media = [medium for medium in ("image", "video") if kind in (None, medium)]
        roles = [role for role, surface in SURFACES.items() if surface.medium in media]
        stop_queueing(in_reach & Q(role__in=roles))
        return Response({"canceled": end_live_jobs(which & in_reach)})
