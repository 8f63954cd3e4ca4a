import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("series_key", models.UUIDField()),
                ("issue_key", models.UUIDField(blank=True, null=True)),
                ("owner", models.TextField(blank=True)),
                ("idempotency_key", models.CharField(blank=True, max_length=255)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("image", "Image"),
                            ("video", "Video"),
                            ("refinement", "Refinement"),
                            ("export", "Export"),
                        ],
                        max_length=16,
                    ),
                ),
                ("task", models.CharField(default="media_jobs.render", max_length=64)),
                (
                    "queue",
                    models.CharField(help_text="For a render, the name of the back end.", max_length=64),
                ),
                ("prompt", models.TextField(blank=True)),
                ("payload", models.JSONField(blank=True, default=dict, help_text="For a render, the order.")),
                (
                    "options",
                    models.JSONField(
                        blank=True, default=dict, help_text="As requested. A retry repeats them."
                    ),
                ),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                (
                    "inputs",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Slot id: take id, or null for whichever is current at the start.",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                            ("canceled", "Canceled"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("priority", models.SmallIntegerField(choices=[(0, "Single"), (6, "Batch")], default=0)),
                ("progress", models.FloatField(default=0)),
                (
                    "error",
                    models.TextField(blank=True, help_text="Why it failed, was canceled, or is held up."),
                ),
                ("warnings", models.JSONField(blank=True, default=list)),
                (
                    "claims",
                    models.PositiveIntegerField(
                        default=0, help_text="Only the latest claim may finish the job."
                    ),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(default=0, help_text="Claims that count towards the limit."),
                ),
                ("queued_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "published_at",
                    models.DateTimeField(
                        blank=True,
                        db_default=django.db.models.functions.datetime.Now(),
                        help_text="Blank while it needs a new message.",
                        null=True,
                    ),
                ),
                ("run_after", models.DateTimeField(blank=True, null=True)),
                (
                    "waiting_on",
                    models.UUIDField(
                        blank=True, help_text="An input slot that is still rendering.", null=True
                    ),
                ),
                ("lease_expires_at", models.DateTimeField(blank=True, null=True)),
                (
                    "needs_stop",
                    models.BooleanField(default=False, help_text="A generator may still be working on it."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LooseFile",
            fields=[
                ("name", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("queue", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("reason", models.TextField()),
                ("since", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("retry_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("role", models.CharField(max_length=40)),
                ("target_key", models.UUIDField(db_index=True)),
                ("series_key", models.UUIDField()),
                ("issue_key", models.UUIDField(blank=True, null=True)),
                (
                    "pinned",
                    models.BooleanField(
                        default=False,
                        help_text="Someone chose the current take after the latest job was asked for.",
                    ),
                ),
                (
                    "closed_at",
                    models.DateTimeField(blank=True, help_text="When its target was deleted.", null=True),
                ),
                (
                    "job",
                    models.ForeignKey(
                        blank=True,
                        help_text="The latest job.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.job",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="slot",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="jobs",
                to="media_jobs.slot",
            ),
        ),
        migrations.CreateModel(
            name="Take",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("file", models.FileField(max_length=255, unique=True, upload_to="")),
                ("content_type", models.CharField(max_length=100)),
                ("width", models.PositiveIntegerField(blank=True, null=True)),
                ("height", models.PositiveIntegerField(blank=True, null=True)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                (
                    "sources",
                    models.JSONField(blank=True, default=dict, help_text="Slot id: the take used, or null."),
                ),
                ("prompt", models.TextField(blank=True)),
                ("seed", models.BigIntegerField(blank=True, null=True)),
                ("backend", models.CharField(blank=True, max_length=64)),
                ("model", models.TextField(blank=True)),
                (
                    "job",
                    models.OneToOneField(
                        blank=True,
                        help_text="Blank for an upload.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="take",
                        to="media_jobs.job",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="takes",
                        to="media_jobs.slot",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="slot",
            name="take",
            field=models.ForeignKey(
                blank=True,
                help_text="The current take.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="media_jobs.take",
            ),
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("worker", models.CharField(max_length=255)),
                ("started_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                            ("canceled", "Canceled"),
                            ("released", "Handed back"),
                            ("lost", "Worker lost"),
                        ],
                        max_length=16,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                (
                    "job",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="media_jobs.job",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("job", "number"), name="one_attempt_per_claim")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["queued_at"], name="job_history"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["issue_key", "changed_in"], name="job_changes"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("status", "queued")),
                fields=["queue", "priority", "published_at"],
                name="job_backlog",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("status", "queued")), fields=["series_key"], name="job_series_backlog"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("status", "running")), fields=["lease_expires_at"], name="job_leases"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(condition=models.Q(("needs_stop", True)), fields=["queue"], name="job_stops"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ("queued", "running"))),
                fields=("slot",),
                name="one_live_job_per_slot",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key", ""), _negated=True),
                fields=("slot", "idempotency_key"),
                name="one_job_per_idempotency_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("finished_at", None), ("slot__isnull", False), ("status__in", ("queued", "running"))
                    ),
                    models.Q(
                        ("finished_at__isnull", False), ("status__in", ("completed", "failed", "canceled"))
                    ),
                    _connector="OR",
                ),
                name="job_is_live_in_a_slot_or_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("lease_expires_at__isnull", False),
                        ("started_at__isnull", False),
                        ("status", "running"),
                    ),
                    models.Q(models.Q(("status", "running"), _negated=True), ("lease_expires_at", None)),
                    _connector="OR",
                ),
                name="job_has_a_lease_while_running",
            ),
        ),
        migrations.AddIndex(
            model_name="slot",
            index=models.Index(fields=["issue_key", "changed_in"], name="slot_changes"),
        ),
    ]
