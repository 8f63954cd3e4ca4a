import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations


class Migration(migrations.Migration):
    """Replace the hand-written triggers with those that `Tracked` declares."""

    dependencies = [
        ("media_jobs", "0004_turns"),
    ]

    operations = [
        migrations.RunSQL(
            """
            DROP TRIGGER track ON media_jobs_slot;
            DROP TRIGGER track_insert ON media_jobs_job;
            DROP TRIGGER track_update ON media_jobs_job;
            """,
            """
            CREATE TRIGGER track BEFORE INSERT OR UPDATE ON media_jobs_slot
                FOR EACH ROW EXECUTE FUNCTION shotlock_track();
            CREATE TRIGGER track_insert BEFORE INSERT ON media_jobs_job
                FOR EACH ROW EXECUTE FUNCTION shotlock_track();
            CREATE TRIGGER track_update BEFORE UPDATE ON media_jobs_job FOR EACH ROW
                WHEN ((OLD.status, OLD.progress, OLD.waiting_on)
                    IS DISTINCT FROM (NEW.status, NEW.progress, NEW.waiting_on))
                EXECUTE FUNCTION shotlock_track();
            """,
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="job",
            trigger=pgtrigger.compiler.Trigger(
                name="track_insert",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="094cf4cfbce3d8da5d5ef24aa05da0c2e8a17803",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT",
                    pgid="pgtrigger_track_insert_7e8c4",
                    table="media_jobs_job",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="job",
            trigger=pgtrigger.compiler.Trigger(
                name="track_update",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."progress" IS DISTINCT FROM (NEW."progress") OR OLD."status" IS DISTINCT FROM (NEW."status") OR OLD."waiting_on" IS DISTINCT FROM (NEW."waiting_on"))',
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="a1a8a2cd60ae11cb1e14097b25098916ce7060c6",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="UPDATE",
                    pgid="pgtrigger_track_update_27789",
                    table="media_jobs_job",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="slot",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="670ae858e97ee13c590fb74c56bb0e97141d46b6",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_ebf6a",
                    table="media_jobs_slot",
                    when="BEFORE",
                ),
            ),
        ),
    ]
