import uuid

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.constraints
import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models

import storyboards.models.validators


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0001_initial"),
        ("storyboards", "0001_issues_as_documents"),
    ]

    operations = [
        migrations.CreateModel(
            name="Page",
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
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        editable=False,
                        help_text="From 0, with no gaps. Blank once it is deleted.",
                        null=True,
                    ),
                ),
                (
                    "former_neighbour",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="What it followed when it was deleted.",
                        null=True,
                    ),
                ),
                ("scene_number", models.PositiveIntegerField(blank=True, null=True)),
                ("scene_heading", models.CharField(blank=True, max_length=500)),
                (
                    "raw_text",
                    models.TextField(
                        blank=True, help_text="The page as it stood in the comic script.", max_length=100000
                    ),
                ),
                (
                    "final",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="storyboards.issue",
                    ),
                ),
                (
                    "proof",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Panel",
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
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        editable=False,
                        help_text="From 0, with no gaps. Blank once it is deleted.",
                        null=True,
                    ),
                ),
                (
                    "former_neighbour",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="What it followed when it was deleted.",
                        null=True,
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=100000)),
                (
                    "size",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("extreme-wide", "Extreme wide shot"),
                            ("wide", "Wide shot"),
                            ("medium", "Medium shot"),
                            ("close", "Close-up"),
                            ("extreme-close", "Extreme close-up"),
                            ("over-the-shoulder", "Over-the-shoulder shot"),
                            ("two-shot", "Two-shot"),
                            ("pov", "Point-of-view shot"),
                            ("insert", "Insert"),
                        ],
                        max_length=20,
                    ),
                ),
                ("caption", models.TextField(blank=True, max_length=100000)),
                (
                    "dialogue",
                    models.JSONField(
                        blank=True, default=list, validators=[storyboards.models.validators.validate_dialogue]
                    ),
                ),
                ("sfx", models.TextField(blank=True, help_text="Sound effects.", max_length=100000)),
                (
                    "issue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="storyboards.issue",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="panels",
                        to="storyboards.page",
                    ),
                ),
                (
                    "refinement",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "still",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Refinement",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("applied", "Applied"),
                            ("suggested", "Suggested"),
                            ("dismissed", "Dismissed"),
                            ("reverted", "Reverted"),
                        ],
                        max_length=16,
                    ),
                ),
                ("text", models.TextField()),
                ("previous_text", models.TextField(blank=True)),
                ("model", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="refinement",
                        to="media_jobs.job",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="refinements",
                        to="media_jobs.slot",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scene",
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
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        editable=False,
                        help_text="From 0, with no gaps. Blank once it is deleted.",
                        null=True,
                    ),
                ),
                (
                    "former_neighbour",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="What it followed when it was deleted.",
                        null=True,
                    ),
                ),
                ("label", models.CharField(help_text="Such as 12A. A move keeps it.", max_length=40)),
                ("description", models.TextField(blank=True, max_length=100000)),
                (
                    "characters",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=500),
                        blank=True,
                        default=list,
                        help_text="Who is seen.",
                        size=None,
                    ),
                ),
                (
                    "script",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="As the last draft had it. Empty if made by hand.",
                    ),
                ),
                (
                    "conflicts",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="The draft's value, where both sides changed one.",
                    ),
                ),
                (
                    "omitted",
                    models.BooleanField(
                        default=False, editable=False, help_text="Deleted because a draft cut it."
                    ),
                ),
                ("slugline", models.CharField(blank=True, max_length=500)),
                (
                    "issue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="storyboards.issue",
                    ),
                ),
                (
                    "refinement",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "still",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "video",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Shot",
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
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        editable=False,
                        help_text="From 0, with no gaps. Blank once it is deleted.",
                        null=True,
                    ),
                ),
                (
                    "former_neighbour",
                    models.UUIDField(
                        blank=True,
                        editable=False,
                        help_text="What it followed when it was deleted.",
                        null=True,
                    ),
                ),
                ("label", models.CharField(help_text="Such as 12A. A move keeps it.", max_length=40)),
                ("description", models.TextField(blank=True, max_length=100000)),
                (
                    "characters",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=500),
                        blank=True,
                        default=list,
                        help_text="Who is seen.",
                        size=None,
                    ),
                ),
                (
                    "script",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="As the last draft had it. Empty if made by hand.",
                    ),
                ),
                (
                    "conflicts",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        editable=False,
                        help_text="The draft's value, where both sides changed one.",
                    ),
                ),
                (
                    "omitted",
                    models.BooleanField(
                        default=False, editable=False, help_text="Deleted because a draft cut it."
                    ),
                ),
                (
                    "size",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("extreme-wide", "Extreme wide shot"),
                            ("wide", "Wide shot"),
                            ("medium", "Medium shot"),
                            ("close", "Close-up"),
                            ("extreme-close", "Extreme close-up"),
                            ("over-the-shoulder", "Over-the-shoulder shot"),
                            ("two-shot", "Two-shot"),
                            ("pov", "Point-of-view shot"),
                            ("insert", "Insert"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "direction",
                    models.CharField(
                        blank=True,
                        choices=[("left", "Left"), ("right", "Right"), ("neutral", "Neutral")],
                        max_length=10,
                    ),
                ),
                (
                    "dialogue",
                    models.JSONField(
                        blank=True, default=list, validators=[storyboards.models.validators.validate_dialogue]
                    ),
                ),
                (
                    "duration_frames",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(86400),
                        ]
                    ),
                ),
                (
                    "continues",
                    models.ForeignKey(
                        blank=True,
                        help_text="An earlier shot, whose frame this one starts from.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="storyboards.shot",
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="storyboards.issue",
                    ),
                ),
                (
                    "refinement",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shots",
                        to="storyboards.scene",
                    ),
                ),
                (
                    "start_frame",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Cover",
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
                ("side", models.CharField(choices=[("front", "Front"), ("back", "Back")], max_length=5)),
                ("description", models.TextField(blank=True, max_length=100000)),
                (
                    "final",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="covers",
                        to="storyboards.issue",
                    ),
                ),
                (
                    "proof",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="covers",
                        to="storyboards.season",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="covers",
                        to="storyboards.series",
                    ),
                ),
            ],
            options={
                "ordering": ["-side"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("issue", None), ("season", None), _connector="XOR"),
                        name="cover_is_of_an_issue_or_a_season",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("deleted_at", None)),
                        fields=("issue", "side"),
                        name="one_cover_per_side_of_an_issue",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("deleted_at", None)),
                        fields=("season", "side"),
                        name="one_cover_per_side_of_a_season",
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["issue", "changed_in"], name="page_changes"),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(
                deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                fields=("issue", "position"),
                name="page_position",
            ),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("deleted_at__isnull", False), ("deleted_with", None), ("position", None)),
                    models.Q(
                        models.Q(("deleted_at__isnull", False), ("deleted_with", None), _negated=True),
                        ("position__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="page_has_a_position_until_deleted",
            ),
        ),
        migrations.AddIndex(
            model_name="panel",
            index=models.Index(fields=["issue", "changed_in"], name="panel_changes"),
        ),
        migrations.AddConstraint(
            model_name="panel",
            constraint=models.UniqueConstraint(
                deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                fields=("page", "position"),
                name="panel_position",
            ),
        ),
        migrations.AddConstraint(
            model_name="panel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("deleted_at__isnull", False), ("deleted_with", None), ("position", None)),
                    models.Q(
                        models.Q(("deleted_at__isnull", False), ("deleted_with", None), _negated=True),
                        ("position__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="panel_has_a_position_until_deleted",
            ),
        ),
        migrations.AddIndex(
            model_name="scene",
            index=models.Index(fields=["issue", "changed_in"], name="scene_changes"),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(
                deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                fields=("issue", "position"),
                name="scene_position",
            ),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("deleted_at__isnull", False), ("deleted_with", None), ("position", None)),
                    models.Q(
                        models.Q(("deleted_at__isnull", False), ("deleted_with", None), _negated=True),
                        ("position__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="scene_has_a_position_until_deleted",
            ),
        ),
        migrations.AddIndex(
            model_name="shot",
            index=models.Index(fields=["issue", "changed_in"], name="shot_changes"),
        ),
        migrations.AddConstraint(
            model_name="shot",
            constraint=models.UniqueConstraint(
                deferrable=django.db.models.constraints.Deferrable["DEFERRED"],
                fields=("scene", "position"),
                name="shot_position",
            ),
        ),
        migrations.AddConstraint(
            model_name="shot",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("deleted_at__isnull", False), ("deleted_with", None), ("position", None)),
                    models.Q(
                        models.Q(("deleted_at__isnull", False), ("deleted_with", None), _negated=True),
                        ("position__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="shot_has_a_position_until_deleted",
            ),
        ),
        migrations.AddConstraint(
            model_name="shot",
            constraint=models.CheckConstraint(
                condition=models.Q(("duration_frames__gte", 1)), name="shot_lasts_a_frame"
            ),
        ),
    ]
