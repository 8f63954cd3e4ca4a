import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0010_batches"),
        ("storyboards", "0007_scripted_cover"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("series_key", models.UUIDField(verbose_name="series")),
                ("issue_key", models.UUIDField(blank=True, null=True, verbose_name="issue")),
                (
                    "name",
                    models.CharField(
                        help_text="The user's name at the time, or what a guest typed.", max_length=150
                    ),
                ),
                ("guest", models.BooleanField(default=False, help_text="Its author has no account.")),
                (
                    "guest_key",
                    models.CharField(blank=True, help_text="Tells one guest from another.", max_length=255),
                ),
                ("text", models.TextField(blank=True, max_length=5000)),
                (
                    "marks",
                    models.JSONField(blank=True, default=list, help_text="Pins and strokes over the take."),
                ),
                ("internal", models.BooleanField(default=True, help_text="Guests don't see it.")),
                ("idempotency_key", models.CharField(blank=True, max_length=255)),
                ("created_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                ("resolved_at", models.DateTimeField(blank=True, null=True)),
                ("resolved_by", models.TextField(blank=True)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "mentions",
                    models.ManyToManyField(
                        blank=True, related_name="mentioned_in", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        help_text="The first comment of its thread.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="storyboards.comment",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comments",
                        to="media_jobs.slot",
                    ),
                ),
                (
                    "take",
                    models.ForeignKey(
                        blank=True,
                        help_text="The take that was showing. Blank if there was none, or it has been purged.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="comments",
                        to="media_jobs.take",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="comments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "pk"],
                "indexes": [models.Index(fields=["issue_key", "changed_in"], name="comment_changes")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("guest", False), models.Q(("internal", False), ("user", None)), _connector="OR"
                        ),
                        name="guests_comment_is_shared",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("parent", None), ("resolved_at", None), _connector="OR"),
                        name="a_reply_is_never_resolved",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="comment",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="141d2f055d600a539d2ab0976682a6fbe3154f40",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_3f999",
                    table="storyboards_comment",
                    when="BEFORE",
                ),
            ),
        ),
    ]
