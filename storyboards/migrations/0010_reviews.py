import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0010_batches"),
        ("storyboards", "0009_presets"),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Its place among the slot's reviews, from 1."),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("approved", "Approved"),
                            ("retake", "Sent back"),
                            ("withdrawn", "Earlier verdicts withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "seen",
                    models.JSONField(
                        blank=True, default=dict, help_text="The text and length that it covers."
                    ),
                ),
                (
                    "reviewer",
                    models.TextField(blank=True, help_text="Their name at the time. Blank for a command."),
                ),
                (
                    "version_key",
                    models.UUIDField(
                        blank=True, help_text="If it was given on one.", null=True, verbose_name="version"
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "slot",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "take",
                    models.ForeignKey(
                        blank=True,
                        help_text="Blank once purged, which an approved take never is.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reviews",
                        to="media_jobs.take",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("slot", "number"), name="reviews_are_in_order")
                ],
            },
        ),
    ]
