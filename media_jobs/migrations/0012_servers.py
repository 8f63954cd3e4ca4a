import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0011_presets"),
    ]

    operations = [
        migrations.CreateModel(
            name="Server",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("name", models.CharField(max_length=64, unique=True)),
                (
                    "url",
                    models.TextField(
                        help_text="As its worker reaches it, with no login. For admins only.",
                        verbose_name="address",
                    ),
                ),
                (
                    "host",
                    models.CharField(
                        blank=True,
                        help_text="Its worker's machine, if the address is a loopback one.",
                        max_length=255,
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "seen_at",
                    models.DateTimeField(
                        blank=True, help_text="When a worker of its last reported.", null=True
                    ),
                ),
                (
                    "shared_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="The same, for a worker that takes anyone's jobs. A board's doesn't.",
                        null=True,
                    ),
                ),
                ("draining", models.BooleanField(default=False)),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_worker", "No worker drives it"),
                            ("unreachable", "It doesn't answer its worker"),
                            ("stuck", "Its queue doesn't move"),
                            ("refusing", "It turned a job away"),
                            ("failing", "It fails job after job"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.GeneratedField(
                        db_persist=True,
                        expression=models.Case(
                            models.When(draining=True, then=models.Value("draining")),
                            models.When(fault="", then=models.Value("ready")),
                            default=models.Value("down"),
                        ),
                        output_field=models.CharField(
                            choices=[("ready", "Ready"), ("down", "Down"), ("draining", "Draining")],
                            max_length=16,
                        ),
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="Why it is down. It holds no address.")),
                ("down_since", models.DateTimeField(blank=True, null=True)),
                (
                    "retry_at",
                    models.DateTimeField(blank=True, help_text="When it gets one job as a trial.", null=True),
                ),
                (
                    "strikes",
                    models.JSONField(
                        blank=True, default=list, help_text="Jobs failed since its last success."
                    ),
                ),
                ("model", models.TextField(blank=True, help_text="What it last ran, and so has loaded.")),
                (
                    "next_model",
                    models.TextField(
                        blank=True, help_text="What it will have loaded after the jobs it holds."
                    ),
                ),
                (
                    "turn_jobs",
                    models.PositiveIntegerField(
                        default=0, help_text="Jobs that it was given for that model."
                    ),
                ),
                (
                    "model_files",
                    models.JSONField(blank=True, default=list, help_text="Checkpoints and diffusion models."),
                ),
                (
                    "fits",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="By `Job.needs`: the model it would load, and what it lacks.",
                    ),
                ),
                (
                    "timings",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="By `Job.needs`: the usual seconds of a render and of a load.",
                    ),
                ),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="adopted",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It took over an earlier attempt's prompt, and sent none.",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="failed_on_server",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its prompt failed or was lost, so the job avoids that server.",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="gpu_seconds",
            field=models.FloatField(
                blank=True,
                help_text="The whole prompt's, on the attempt that saw it end.",
                null=True,
                verbose_name="GPU seconds",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="gpu_started_at",
            field=models.DateTimeField(
                blank=True,
                help_text="Blank while its prompt only waits.",
                null=True,
                verbose_name="GPU started at",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="load_seconds",
            field=models.FloatField(blank=True, help_text="Of those, spent loading the model.", null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="prompt_open",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its server may have a prompt to adopt, or to stop.",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="needs",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The same for orders that run alike.",
                max_length=32,
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="placed_at",
            field=models.DateTimeField(
                blank=True, help_text="When it was last given to a server.", null=True
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="server",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="attempts",
                to="media_jobs.server",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="server",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="jobs",
                to="media_jobs.server",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("prompt_open", True)), fields=["server"], name="attempt_open_prompts"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("gpu_started_at__isnull", False)),
                fields=["gpu_started_at"],
                name="attempt_gpu_time",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(
                    ("published_at__isnull", False),
                    ("queue", "comfyui"),
                    ("server", None),
                    ("status", "queued"),
                ),
                fields=["needs", "series_key", "priority", "queued_at", "place"],
                name="job_lanes",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("placed_at__isnull", False)),
                fields=["needs", "series_key", "placed_at"],
                name="job_placements",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("server__isnull", False), ("status__in", ("queued", "running"))),
                fields=["server"],
                name="job_on_server",
            ),
        ),
    ]
