import uuid

from django.db import models
from django.db.models import Case, Value, When


class Server(models.Model):
    """One ComfyUI server. Its worker adds the row, and may be the only process that can reach it."""

    class State(models.TextChoices):
        READY = "ready"
        DOWN = "down"
        DRAINING = "draining"

    class Fault(models.TextChoices):
        NO_WORKER = "no_worker", "No worker drives it"
        UNREACHABLE = "unreachable", "It doesn't answer its worker"
        STUCK = "stuck", "Its queue doesn't move"
        REFUSING = "refusing", "It turned a job away"
        FAILING = "failing", "It fails job after job"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=64, unique=True)
    url = models.TextField("address", help_text="As its worker reaches it, with no login. For admins only.")
    host = models.CharField(
        max_length=255, blank=True, help_text="Its worker's machine, if the address is a loopback one."
    )
    joined_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(null=True, blank=True, help_text="When a worker of its last reported.")
    shared_at = models.DateTimeField(
        null=True, blank=True, help_text="The same, for a worker that takes anyone's jobs. A board's doesn't."
    )

    draining = models.BooleanField(default=False)
    fault = models.CharField(max_length=16, choices=Fault, blank=True)
    state = models.GeneratedField(
        expression=Case(
            When(draining=True, then=Value("draining")),
            When(fault="", then=Value("ready")),
            default=Value("down"),
        ),
        output_field=models.CharField(max_length=16, choices=State),
        db_persist=True,
    )
    reason = models.TextField(blank=True, help_text="Why it is down. It holds no address.")
    down_since = models.DateTimeField(null=True, blank=True)
    retry_at = models.DateTimeField(null=True, blank=True, help_text="When it gets one job as a trial.")
    strikes = models.JSONField(default=list, blank=True, help_text="Jobs failed since its last success.")

    model = models.TextField(blank=True, help_text="What it last ran, and so has loaded.")
    next_model = models.TextField(blank=True, help_text="What it will have loaded after the jobs it holds.")
    turn_jobs = models.PositiveIntegerField(default=0, help_text="Jobs that it was given for that model.")
    model_files = models.JSONField(default=list, blank=True, help_text="Checkpoints and diffusion models.")
    fits = models.JSONField(
        default=dict, blank=True, help_text="By `Job.needs`: the model it would load, and what it lacks."
    )
    timings = models.JSONField(
        default=dict, blank=True, help_text="By `Job.needs`: the usual seconds of a render and of a load."
    )

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name
