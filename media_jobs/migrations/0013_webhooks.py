import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0012_servers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "event_key",
                    models.BigIntegerField(
                        blank=True, help_text="Blank for a test.", null=True, verbose_name="event"
                    ),
                ),
                ("action", models.CharField(max_length=64)),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("delivered", "Delivered"), ("failed", "Failed")],
                        default="pending",
                        max_length=16,
                    ),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(
                        default=0, help_text="Only the latest may record an outcome."
                    ),
                ),
                (
                    "next_try_at",
                    models.DateTimeField(
                        blank=True, db_default=django.db.models.functions.datetime.Now(), null=True
                    ),
                ),
                ("lease_expires_at", models.DateTimeField(blank=True, null=True)),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
                ("response_status", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("response_body", models.TextField(blank=True, help_text="The start of it.")),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
        migrations.CreateModel(
            name="QueueingLease",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("url", models.CharField(max_length=2000, verbose_name="URL")),
                (
                    "events",
                    models.JSONField(default=list, help_text="Actions, or patterns such as comment.* and *."),
                ),
                ("description", models.CharField(blank=True, max_length=200)),
                ("secret", models.CharField(editable=False, max_length=64)),
                (
                    "active",
                    models.BooleanField(
                        default=True, help_text="What happens while it is off is never sent."
                    ),
                ),
                (
                    "off_reason",
                    models.TextField(blank=True, editable=False, help_text="Why Shotlock switched it off."),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.AddField(
            model_name="batch",
            name="unfinished",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It has had jobs since its last `batch.finished` event.",
            ),
        ),
        migrations.AddIndex(
            model_name="batch",
            index=models.Index(
                condition=models.Q(("unfinished", True)), fields=["id"], name="batch_unfinished"
            ),
        ),
        migrations.AddField(
            model_name="queueinglease",
            name="batch",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="media_jobs.batch"
            ),
        ),
        migrations.CreateModel(
            name="WebhookCursor",
            fields=[
                (
                    "webhook",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="cursor",
                        serialize=False,
                        to="media_jobs.webhook",
                    ),
                ),
                ("snapshot", models.TextField()),
                (
                    "last_foreign_event",
                    models.BigIntegerField(
                        default=0, help_text="Events up to this id bear another cluster's transaction ids."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="delivery",
            name="webhook",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="media_jobs.webhook",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["created_at"], name="delivery_history"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "pending")),
                fields=["webhook", "next_try_at", "event_key"],
                name="delivery_backlog",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("lease_expires_at__isnull", False)),
                fields=["webhook"],
                name="delivery_leases",
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(
                fields=("webhook", "event_key"), name="one_delivery_per_event"
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("next_try_at__isnull", False), ("status", "pending")),
                    models.Q(("next_try_at", None), ("status__in", ("delivered", "failed"))),
                    _connector="OR",
                ),
                name="delivery_has_a_next_try_while_pending",
            ),
        ),
        migrations.RunSQL(
            "UPDATE media_jobs_batch SET unfinished = true WHERE id IN "
            "(SELECT batch_id FROM media_jobs_job WHERE status IN ('queued', 'running'))",
            migrations.RunSQL.noop,
        ),
    ]
