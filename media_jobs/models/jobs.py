import uuid

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from media_jobs.models.takes import Take
from media_jobs.models.tracked import Tracked


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELED = "canceled"


LIVE = (Status.QUEUED, Status.RUNNING)


class Kind(models.TextChoices):
    IMAGE = "image"
    VIDEO = "video"
    AUDIO = "audio"
    REFINEMENT = "refinement"
    EXPORT = "export"


class Priority(models.IntegerChoices):
    """Three of Redis's priority bands. The lower goes first."""

    SINGLE = 0
    TURN = 3, "Batch, its series' turn"
    BATCH = 6


#: How many jobs of each series may wait ahead of the batches at once.
TURN = 4
#: Sorts jobs as they were asked for.
ASKED_ORDER = ("queued_at", "place")


class Job(Tracked):
    """One request for a result. This row is the truth; a Celery message only points at it."""

    # A renewed lease or a new message is news to nobody.
    news_fields = ("status", "progress", "waiting_on", "error", "silent_since", "next_try_at")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    slot = models.ForeignKey("Slot", models.PROTECT, null=True, blank=True, related_name="jobs")
    batch = models.ForeignKey(
        "Batch", models.PROTECT, null=True, blank=True, related_name="jobs", db_index=False
    )
    series_key = models.UUIDField()
    issue_key = models.UUIDField(null=True, blank=True)
    owner = models.TextField(blank=True)
    requested_by = models.TextField(
        blank=True, default="", db_default="", help_text="The user's name at the time. Blank for a command."
    )
    idempotency_key = models.CharField(max_length=255, blank=True)

    # What to do. None of it changes after the insert.
    kind = models.CharField(max_length=16, choices=Kind)
    task = models.CharField(max_length=64, default="media_jobs.render")
    queue = models.CharField(max_length=64, help_text="For a render, the name of the back end.")
    prompt = models.TextField(blank=True)
    payload = models.JSONField(default=dict, blank=True, help_text="For a render, the order.")
    options = models.JSONField(default=dict, blank=True, help_text="As requested. A retry repeats them.")
    fingerprint = models.CharField(max_length=64, blank=True)
    inputs = models.JSONField(
        default=dict, blank=True, help_text="Slot id: take id, or null for whichever is current at the start."
    )
    preset = models.ForeignKey(
        "Preset", models.PROTECT, null=True, blank=True, related_name="jobs", db_index=False
    )
    price = models.JSONField(null=True, blank=True, help_text="The prices that it was queued at, if any.")
    final = models.BooleanField(default=False, db_default=False, help_text="Its take lands as chosen.")
    start_take = models.UUIDField(
        null=True, blank=True, help_text="The start image, if the request named it."
    )
    inherited_sources = models.JSONField(
        null=True, blank=True, help_text="If given, what its take goes stale with, in place of its inputs."
    )

    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.SINGLE)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True, help_text="Why it failed, was canceled, or is held up.")
    last_error = models.TextField(
        blank=True, default="", db_default="", help_text="Why a live job's previous attempt ended."
    )
    warnings = models.JSONField(default=list, blank=True)
    claims = models.PositiveIntegerField(default=0, help_text="Only the latest claim may finish the job.")
    attempts = models.PositiveIntegerField(default=0, help_text="Claims that count towards the limit.")
    reserved = models.DecimalField(
        max_digits=24,
        decimal_places=6,
        default=0,
        db_default=0,
        help_text="Set aside for its next attempt. It counts only while the job is live.",
    )
    dismissed = models.BooleanField(
        default=False, db_default=False, help_text="A client has cleared it from its list of jobs."
    )

    queued_at = models.DateTimeField(db_default=Now())
    place = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Among the jobs of a batch that were queued at the same moment."
    )
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # For people to read. Nothing is scheduled by them.
    silent_since = models.DateTimeField(
        null=True, blank=True, help_text="When it last made progress, once that is a while ago."
    )
    held_since = models.DateTimeField(
        null=True, blank=True, help_text="Its result is finished, and waits in its worker for a way to land."
    )
    next_try_at = models.DateTimeField(
        null=True, blank=True, help_text="When its back-off, or its queue's pause, is over."
    )

    published_at = models.DateTimeField(
        null=True, blank=True, db_default=Now(), help_text="Blank while it needs a new message."
    )
    run_after = models.DateTimeField(null=True, blank=True)
    waiting_on = models.UUIDField(null=True, blank=True, help_text="An input slot that is still rendering.")
    lease_expires_at = models.DateTimeField(null=True, blank=True)
    needs_stop = models.BooleanField(default=False, help_text="A generator may still be working on it.")

    # Only for the jobs that the pool places.
    needs = models.CharField(
        max_length=32, blank=True, default="", db_default="", help_text="The same for orders that run alike."
    )
    server = models.ForeignKey(
        "Server", models.SET_NULL, null=True, blank=True, related_name="jobs", db_index=False
    )
    placed_at = models.DateTimeField(null=True, blank=True, help_text="When it was last given to a server.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["slot"], condition=Q(status__in=LIVE), name="one_live_job_per_slot"
            ),
            models.UniqueConstraint(
                fields=["slot", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_job_per_idempotency_key",
            ),
            models.CheckConstraint(
                condition=Q(status__in=LIVE, slot__isnull=False, finished_at=None)
                | Q(
                    status__in=(Status.COMPLETED, Status.FAILED, Status.CANCELED),
                    finished_at__isnull=False,
                ),
                name="job_is_live_in_a_slot_or_finished",
            ),
            models.CheckConstraint(
                condition=Q(status=Status.RUNNING, started_at__isnull=False, lease_expires_at__isnull=False)
                | (~Q(status=Status.RUNNING) & Q(lease_expires_at=None)),
                name="job_has_a_lease_while_running",
            ),
        ]
        # The sweeper reads only partial ones, so finished jobs cost it nothing.
        indexes = [
            models.Index(fields=["queued_at"], name="job_history"),
            models.Index(fields=["batch"], condition=Q(batch__isnull=False), name="job_of_batch"),
            models.Index(fields=["issue_key", "changed_in"], name="job_changes"),
            models.Index(fields=["finished_at"], condition=Q(status=Status.FAILED), name="job_failures"),
            models.Index(
                fields=["queue", "priority", "published_at"],
                condition=Q(status=Status.QUEUED),
                name="job_backlog",
            ),
            models.Index(fields=["series_key"], condition=Q(status=Status.QUEUED), name="job_series_backlog"),
            models.Index(fields=["lease_expires_at"], condition=Q(status=Status.RUNNING), name="job_leases"),
            models.Index(fields=["queue"], condition=Q(needs_stop=True), name="job_stops"),
            models.Index(
                fields=["series_key"],
                include=["reserved"],
                condition=Q(status__in=LIVE, reserved__gt=0),
                name="job_reservations",
            ),
            models.Index(
                fields=["needs", "series_key", "priority", "queued_at", "place"],
                condition=Q(status=Status.QUEUED, queue="comfyui", server=None, published_at__isnull=False),
                name="job_lanes",
            ),
            models.Index(
                fields=["needs", "series_key", "placed_at"],
                condition=Q(placed_at__isnull=False),
                name="job_placements",
            ),
            models.Index(
                fields=["server"], condition=Q(status__in=LIVE, server__isnull=False), name="job_on_server"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} job {self.id}"

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def takes(self) -> list[Take]:
        """Its candidates in order, starting with `take`. Purged ones are left out."""
        first = [self.take] if hasattr(self, "take") else []
        return first + sorted(self.further_takes.all(), key=lambda take: take.place)


class Attempt(models.Model):
    """The history of one claim on a job."""

    class Outcome(models.TextChoices):
        COMPLETED = "completed"
        FAILED = "failed"
        CANCELED = "canceled"
        RELEASED = "released", "Handed back"
        LOST = "lost", "Worker lost"

    job = models.ForeignKey(Job, models.CASCADE, related_name="history", db_index=False)
    number = models.PositiveIntegerField()
    worker = models.CharField(max_length=255)
    started_at = models.DateTimeField(db_default=Now())
    finished_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    error = models.TextField(blank=True)

    # Only for the jobs that the pool places.
    server = models.ForeignKey(
        "Server", models.SET_NULL, null=True, blank=True, related_name="attempts", db_index=False
    )
    prompt_open = models.BooleanField(
        default=False, db_default=False, help_text="Its server may have a prompt to adopt, or to stop."
    )
    failed_on_server = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Its prompt failed or was lost, so the job avoids that server.",
    )
    adopted = models.BooleanField(
        default=False, db_default=False, help_text="It took over an earlier attempt's prompt, and sent none."
    )
    gpu_started_at = models.DateTimeField(
        "GPU started at", null=True, blank=True, help_text="Blank while its prompt only waits."
    )
    gpu_seconds = models.FloatField(
        "GPU seconds", null=True, blank=True, help_text="The whole prompt's, on the attempt that saw it end."
    )
    load_seconds = models.FloatField(null=True, blank=True, help_text="Of those, spent loading the model.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="one_attempt_per_claim")]
        indexes = [
            models.Index(fields=["server"], condition=Q(prompt_open=True), name="attempt_open_prompts"),
            models.Index(
                fields=["gpu_started_at"], condition=Q(gpu_started_at__isnull=False), name="attempt_gpu_time"
            ),
        ]

    def __str__(self) -> str:
        return f"attempt {self.number} at job {self.job_id}"


class Outage(models.Model):
    """A generator that is down or has asked for a pause, or storage that fails. Jobs wait, and don't fail."""

    #: In place of a queue. While this row exists, a worker tries storage before it starts on any file.
    STORAGE = "(storage)"

    queue = models.CharField(max_length=64, primary_key=True)
    reason = models.TextField()
    since = models.DateTimeField(db_default=Now())
    retry_at = models.DateTimeField(db_default=Now())
    unstored_bytes = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="If storage is at fault, the size of the file that it refused."
    )

    def __str__(self) -> str:
        return f"{self.queue}: {self.reason}"
