import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0009_chosen_takes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("series_key", models.UUIDField(verbose_name="series")),
                ("issue_key", models.UUIDField(db_index=True, verbose_name="issue")),
                (
                    "requested_by",
                    models.TextField(
                        blank=True, help_text="The user's name at the time. Blank for a command."
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("role", models.CharField(help_text="Of the slots that it fills.", max_length=40)),
                (
                    "options",
                    models.JSONField(
                        blank=True, default=dict, help_text="As requested. A retry repeats them."
                    ),
                ),
                (
                    "cancels",
                    models.PositiveIntegerField(
                        default=0, help_text="Whoever is queueing its jobs stops when this changes."
                    ),
                ),
                (
                    "run_key",
                    models.CharField(
                        blank=True,
                        help_text="Names the command that asked for it, until that has succeeded.",
                        max_length=64,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "batches",
                "indexes": [
                    models.Index(
                        condition=models.Q(("run_key", ""), _negated=True),
                        fields=["run_key"],
                        name="batch_unfinished_runs",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="batch",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="jobs",
                to="media_jobs.batch",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("batch__isnull", False)), fields=["batch"], name="job_of_batch"
            ),
        ),
    ]
