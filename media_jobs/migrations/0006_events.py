import django.core.serializers.json
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0005_generated_triggers"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="requested_by",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="The user's name at the time. Blank for a command.",
            ),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("changed_in", models.BigIntegerField(default=0, editable=False)),
                (
                    "action",
                    models.CharField(
                        help_text="The target's kind, and what happened: shot.edited.", max_length=64
                    ),
                ),
                (
                    "actor",
                    models.TextField(
                        blank=True, help_text="The user's name at the time. Blank for Shotlock itself."
                    ),
                ),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("target_key", models.UUIDField(blank=True, null=True, verbose_name="target")),
                (
                    "record_key",
                    models.UUIDField(
                        blank=True,
                        help_text="The target, or the record whose job or take that is.",
                        null=True,
                        verbose_name="record",
                    ),
                ),
                (
                    "series_key",
                    models.UUIDField(
                        blank=True,
                        help_text="Blank for an account's event.",
                        null=True,
                        verbose_name="series",
                    ),
                ),
                ("issue_key", models.UUIDField(blank=True, null=True, verbose_name="issue")),
                (
                    "before",
                    models.JSONField(
                        blank=True, default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                (
                    "after",
                    models.JSONField(
                        blank=True, default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["series_key", "id"], name="event_of_series"),
                    models.Index(fields=["issue_key", "id"], name="event_of_issue"),
                    models.Index(fields=["record_key"], name="event_of_record"),
                    models.Index(fields=["changed_in"], name="event_changes"),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="72159858a609354ce7989b07a7dcf62b43266b65",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_3fdbe",
                    table="media_jobs_event",
                    when="BEFORE",
                ),
            ),
        ),
    ]
