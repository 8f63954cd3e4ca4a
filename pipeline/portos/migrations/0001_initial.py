import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("media_jobs", "0002_track_changes"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportedRecord",
            fields=[
                (
                    "id",
                    models.UUIDField(help_text="The record's id here.", primary_key=True, serialize=False),
                ),
                (
                    "digest",
                    models.CharField(help_text="Of the record as it stood in the source.", max_length=64),
                ),
                (
                    "fingerprints",
                    models.JSONField(
                        default=dict,
                        help_text="Slot id: its target's fingerprint on arrival, for takes and jobs that follow.",
                    ),
                ),
                ("imported_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.CreateModel(
            name="ImportedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="Its name in the source.", max_length=255)),
                ("slot_key", models.UUIDField(db_index=True)),
                (
                    "take",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="imported_file",
                        to="media_jobs.take",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "slot_key"), name="one_import_of_a_file")
                ],
            },
        ),
    ]
