import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0006_events"),
    ]

    operations = [
        pgtrigger.migrations.RemoveTrigger(
            model_name="job",
            name="track_update",
        ),
        migrations.AddField(
            model_name="job",
            name="held_since",
            field=models.DateTimeField(
                blank=True,
                help_text="Its result is finished, and waits in its worker for a way to land.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="last_error",
            field=models.TextField(
                blank=True, db_default="", default="", help_text="Why a live job's previous attempt ended."
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="next_try_at",
            field=models.DateTimeField(
                blank=True, help_text="When its back-off, or its queue's pause, is over.", null=True
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="silent_since",
            field=models.DateTimeField(
                blank=True, help_text="When it last made progress, once that is a while ago.", null=True
            ),
        ),
        migrations.AddField(
            model_name="outage",
            name="unstored_bytes",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="If storage is at fault, the size of the file that it refused.",
                null=True,
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="job",
            trigger=pgtrigger.compiler.Trigger(
                name="track_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."error" IS DISTINCT FROM (NEW."error") OR OLD."next_try_at" IS DISTINCT FROM (NEW."next_try_at") OR OLD."progress" IS DISTINCT FROM (NEW."progress") OR OLD."silent_since" IS DISTINCT FROM (NEW."silent_since") OR OLD."status" IS DISTINCT FROM (NEW."status") OR OLD."waiting_on" IS DISTINCT FROM (NEW."waiting_on"))',
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="1c8d85cb4ea82c7becf287126f4a29ba72c4d5aa",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="UPDATE",
                    pgid="pgtrigger_track_update_27789",
                    table="media_jobs_job",
                    when="BEFORE",
                ),
            ),
        ),
    ]
