from django.db import migrations


class Migration(migrations.Migration):
    """Changes both the columns and the rows of a table that backups hold."""

    dependencies = [("storyboards", "0005_backfill_rows")]

    operations = [
        migrations.RunSQL(
            """
            ALTER TABLE storyboards_series ADD COLUMN shout text;
            UPDATE storyboards_series SET shout = upper(name);
            SET CONSTRAINTS ALL IMMEDIATE;
            ALTER TABLE storyboards_series ALTER COLUMN shout SET NOT NULL;
            """,
            "ALTER TABLE storyboards_series DROP COLUMN shout",
        )
    ]
