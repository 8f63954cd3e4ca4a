import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.datetime
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models

import storyboards.models.validators


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1,
                        editable=False,
                        help_text="Counts edits. Renders and moves don't change it.",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "deleted_with",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="The container whose deletion took it along.",
                        null=True,
                    ),
                ),
                (
                    "alias",
                    models.TextField(
                        blank=True, editable=False, help_text="Its id in the system that it came from."
                    ),
                ),
                (
                    "extra",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="Imported data that has no field here.",
                    ),
                ),
                ("name", models.CharField(max_length=500)),
                ("logline", models.TextField(blank=True, max_length=100000)),
                ("author", models.CharField(blank=True, max_length=500)),
                (
                    "style",
                    models.TextField(
                        blank=True,
                        help_text="The look of every picture. It goes into each prompt.",
                        max_length=100000,
                    ),
                ),
                (
                    "negative_prompt",
                    models.TextField(blank=True, help_text="What no picture should show.", max_length=100000),
                ),
                (
                    "masthead",
                    models.TextField(
                        blank=True, help_text="How the title looks on a cover.", max_length=100000
                    ),
                ),
                (
                    "aspect_ratio",
                    models.CharField(
                        default="16:9",
                        max_length=20,
                        validators=[storyboards.models.validators.validate_aspect_ratio],
                    ),
                ),
                (
                    "image_backend",
                    models.CharField(
                        blank=True,
                        help_text="Blank for the server's default.",
                        max_length=64,
                        validators=[storyboards.models.validators.validate_backend],
                    ),
                ),
                (
                    "video_backend",
                    models.CharField(
                        blank=True,
                        help_text="Blank for the server's default.",
                        max_length=64,
                        validators=[storyboards.models.validators.validate_backend],
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "series",
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1,
                        editable=False,
                        help_text="Counts edits. Renders and moves don't change it.",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "deleted_with",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="The container whose deletion took it along.",
                        null=True,
                    ),
                ),
                (
                    "alias",
                    models.TextField(
                        blank=True, editable=False, help_text="Its id in the system that it came from."
                    ),
                ),
                (
                    "extra",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="Imported data that has no field here.",
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("title", models.CharField(blank=True, max_length=500)),
                ("logline", models.TextField(blank=True, max_length=100000)),
                ("synopsis", models.TextField(blank=True, max_length=100000)),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="storyboards.series",
                    ),
                ),
            ],
            options={
                "ordering": ["number", "created_at"],
            },
        ),
        migrations.CreateModel(
            name="Issue",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1,
                        editable=False,
                        help_text="Counts edits. Renders and moves don't change it.",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "deleted_with",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="The container whose deletion took it along.",
                        null=True,
                    ),
                ),
                (
                    "alias",
                    models.TextField(
                        blank=True, editable=False, help_text="Its id in the system that it came from."
                    ),
                ),
                (
                    "extra",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="Imported data that has no field here.",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=500)),
                (
                    "frame_rate",
                    models.CharField(
                        default="24",
                        help_text="Such as 24, 23.976 or 30000/1001. Changing it keeps each shot's count of frames.",
                        max_length=20,
                        validators=[storyboards.models.validators.validate_frame_rate],
                    ),
                ),
                (
                    "storyboard_locked",
                    models.BooleanField(default=False, help_text="Refuse to render scenes and shots."),
                ),
                (
                    "comic_locked",
                    models.BooleanField(default=False, help_text="Refuse to render pages and covers."),
                ),
                (
                    "stages",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="Its other stages, such as prose and teleplay.",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="issues",
                        to="storyboards.season",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="issues",
                        to="storyboards.series",
                    ),
                ),
            ],
            options={
                "ordering": ["number", "created_at"],
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1,
                        editable=False,
                        help_text="Counts edits. Renders and moves don't change it.",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "deleted_with",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="The container whose deletion took it along.",
                        null=True,
                    ),
                ),
                (
                    "alias",
                    models.TextField(
                        blank=True, editable=False, help_text="Its id in the system that it came from."
                    ),
                ),
                (
                    "extra",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="Imported data that has no field here.",
                    ),
                ),
                ("name", models.CharField(max_length=500)),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=500),
                        blank=True,
                        default=list,
                        help_text="Its other names.",
                        size=None,
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="How it looks. This goes into the prompt wherever it appears.",
                        max_length=100000,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="storyboards.series",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        models.F("series"),
                        django.db.models.functions.text.Lower("name"),
                        condition=models.Q(("deleted_at", None)),
                        name="one_place_of_a_name",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("viewer", "Viewer"), ("editor", "Editor"), ("owner", "Owner")],
                        max_length=16,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="storyboards.series",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("series", "user"), name="one_role_per_series")
                ],
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1,
                        editable=False,
                        help_text="Counts edits. Renders and moves don't change it.",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(), editable=False
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "deleted_with",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="The container whose deletion took it along.",
                        null=True,
                    ),
                ),
                (
                    "alias",
                    models.TextField(
                        blank=True, editable=False, help_text="Its id in the system that it came from."
                    ),
                ),
                (
                    "extra",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="Imported data that has no field here.",
                    ),
                ),
                ("name", models.CharField(max_length=500)),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=500),
                        blank=True,
                        default=list,
                        help_text="Its other names.",
                        size=None,
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="How it looks. This goes into the prompt wherever it appears.",
                        max_length=100000,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="storyboards.series",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        models.F("series"),
                        django.db.models.functions.text.Lower("name"),
                        condition=models.Q(("deleted_at", None)),
                        name="one_character_of_a_name",
                    )
                ],
            },
        ),
    ]
