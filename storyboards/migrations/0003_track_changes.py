from django.db import migrations

TABLES = ["series", "season", "issue", "character", "place", "scene", "shot", "page", "panel", "cover"]


class Migration(migrations.Migration):
    """Fill in `Tracked.changed_in`."""

    dependencies = [("storyboards", "0002_rows_with_uuids"), ("media_jobs", "0002_track_changes")]

    operations = [
        migrations.RunSQL(
            f"CREATE TRIGGER track BEFORE INSERT OR UPDATE ON storyboards_{table}"
            " FOR EACH ROW EXECUTE FUNCTION shotlock_track()",
            f"DROP TRIGGER track ON storyboards_{table}",
        )
        for table in TABLES
    ]
