from dataclasses import asdict

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from media_jobs.models import Batch, Job
from media_jobs.scheduling.batches import cancel_batch, count_jobs
from storyboards.admin.base import ReadOnlyAdmin
from storyboards.admin.display import list_link
from storyboards.models import Issue
from storyboards.rendering.batches import BatchResult
from storyboards.services.jobs import retry_batch


def batch_outcome(result: BatchResult) -> str:
    counts = {
        "reused": result.reused,
        "skipped": len(result.skipped),
        "chosen and kept": len(result.kept - result.approved),
        "approved and kept": len(result.approved),
    }
    return ", ".join(
        [f"{result.queued} queued", *(f"{count} {what}" for what, count in counts.items() if count)]
    )


@admin.register(Batch)
class BatchAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "issue", "role", "requested_by", "progress")
    list_filter = ("role",)
    search_fields = ("=id", "=issue_key", "=requested_by")
    ordering = ("-created_at",)
    fields = ("id", "issue", "role", "options", ("requested_by", "created_at"), "progress")
    actions = ["cancel", "retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        titles = Issue.objects.filter(pk=OuterRef("issue_key")).values("title")
        batches: QuerySet[Batch] = super().get_queryset(request)
        return batches.annotate(issue_title=Subquery(titles))

    def issue(self, batch: Batch) -> str:
        return str(getattr(batch, "issue_title", ""))

    @admin.display(description="jobs")
    def progress(self, batch: Batch) -> str:
        counts = ", ".join(f"{count} {state}" for state, count in asdict(count_jobs(batch)).items() if count)
        return list_link(Job, counts, batch__id__exact=batch.pk) if counts else "none"

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, batches: QuerySet[Batch]) -> None:
        self.apply(request, batches, lambda batch: cancel_batch(batch_id=batch.pk), "Canceled")

    @admin.action(description="Retry failed and canceled jobs")
    def retry(self, request: HttpRequest, batches: QuerySet[Batch]) -> None:
        def retry_one(batch: Batch) -> None:
            self.message_user(request, f"{batch}: {batch_outcome(retry_batch(batch_id=batch.pk))}.")

        self.apply(request, batches, retry_one, "Batches checked")
