import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0010_batches"),
    ]

    operations = [
        migrations.CreateModel(
            name="Preset",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("name", models.CharField(max_length=100)),
                ("backend", models.CharField(max_length=64, verbose_name="back end")),
                (
                    "model",
                    models.CharField(blank=True, help_text="Blank for the back end's own.", max_length=200),
                ),
                (
                    "workflow",
                    models.TextField(blank=True, help_text="ComfyUI's graph for renders from text alone."),
                ),
                (
                    "start_workflow",
                    models.TextField(blank=True, help_text="The one for renders from a start picture."),
                ),
                (
                    "options",
                    models.JSONField(
                        blank=True, default=dict, help_text="Other render options, such as `steps`."
                    ),
                ),
                (
                    "price",
                    models.DecimalField(
                        blank=True, decimal_places=6, help_text="Of one picture.", max_digits=14, null=True
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name")],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="final",
            field=models.BooleanField(db_default=False, default=False, help_text="Its take lands as chosen."),
        ),
        migrations.AddField(
            model_name="job",
            name="inherited_sources",
            field=models.JSONField(
                blank=True,
                help_text="If given, what its take goes stale with, in place of its inputs.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="start_take",
            field=models.UUIDField(
                blank=True, help_text="The start image, if the request named it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="take",
            name="candidate_of",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="further_takes",
                to="media_jobs.job",
            ),
        ),
        migrations.AddField(
            model_name="take",
            name="final",
            field=models.BooleanField(
                db_default=False, default=False, help_text="It was made by finalising its start take."
            ),
        ),
        migrations.AddField(
            model_name="take",
            name="place",
            field=models.PositiveSmallIntegerField(
                db_default=0, default=0, help_text="Among its job's takes."
            ),
        ),
        migrations.AddField(
            model_name="take",
            name="start_take",
            field=models.UUIDField(
                blank=True, help_text="The start image, if the request named it.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="take",
            name="job",
            field=models.OneToOneField(
                blank=True,
                help_text="Blank for an upload, and for a job's further candidates.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="take",
                to="media_jobs.job",
            ),
        ),
        migrations.AddConstraint(
            model_name="take",
            constraint=models.UniqueConstraint(
                condition=models.Q(("candidate_of__isnull", False)),
                fields=("candidate_of", "place"),
                name="one_candidate_per_place",
            ),
        ),
        migrations.AddConstraint(
            model_name="preset",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                condition=models.Q(("deleted_at", None)),
                name="one_preset_of_a_name",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="preset",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="jobs",
                to="media_jobs.preset",
            ),
        ),
    ]
