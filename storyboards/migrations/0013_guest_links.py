import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0012_series_restrictions"),
    ]

    operations = [
        migrations.CreateModel(
            name="GuestTally",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("requests", models.PositiveIntegerField()),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="comment",
            name="version_key",
            field=models.UUIDField(
                blank=True, help_text="What a guest was shown.", null=True, verbose_name="version"
            ),
        ),
        migrations.CreateModel(
            name="GuestLink",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("label", models.CharField(blank=True, help_text="Who it is for.", max_length=80)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "password",
                    models.CharField(blank=True, editable=False, help_text="Hashed.", max_length=128),
                ),
                ("may_approve", models.BooleanField(default=False)),
                (
                    "earlier_rounds",
                    models.BooleanField(
                        default=True,
                        help_text="It shows what guests said of earlier versions, and what has changed.",
                    ),
                ),
                ("watermark", models.CharField(blank=True, max_length=60)),
                (
                    "created_by",
                    models.TextField(blank=True, help_text="Their name at the time. Blank for a command."),
                ),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("expires_at", models.DateTimeField()),
                ("opened_at", models.DateTimeField(blank=True, null=True, verbose_name="first opened at")),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                (
                    "since",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="storyboards.version",
                        verbose_name="shows changes since",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="links",
                        to="storyboards.version",
                    ),
                ),
            ],
        ),
    ]
