from django.db import migrations


class Migration(migrations.Migration):
    """Fill in `Tracked.changed_in`."""

    dependencies = [("media_jobs", "0001_initial")]

    operations = [
        migrations.RunSQL(
            """
            CREATE FUNCTION shotlock_track() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                NEW.changed_in := pg_current_xact_id()::text::bigint;
                RETURN NEW;
            END $$;

            CREATE TRIGGER track BEFORE INSERT OR UPDATE ON media_jobs_slot
                FOR EACH ROW EXECUTE FUNCTION shotlock_track();
            CREATE TRIGGER track_insert BEFORE INSERT ON media_jobs_job
                FOR EACH ROW EXECUTE FUNCTION shotlock_track();
            -- A renewed lease or a new message is news to nobody.
            CREATE TRIGGER track_update BEFORE UPDATE ON media_jobs_job FOR EACH ROW
                WHEN ((OLD.status, OLD.progress, OLD.waiting_on)
                    IS DISTINCT FROM (NEW.status, NEW.progress, NEW.waiting_on))
                EXECUTE FUNCTION shotlock_track();
            """,
            "DROP FUNCTION shotlock_track() CASCADE",
        )
    ]
