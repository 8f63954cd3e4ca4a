from django.db import migrations, models

# Every request cleared `pinned`, but most choices have left another trace. An upload has no job. And a render
# becomes current as it lands, so a take that stands in front of a later one was picked.
FIND_CHOICES = """
UPDATE media_jobs_slot slot SET chosen = true
FROM media_jobs_take shown
WHERE shown.id = slot.take_id AND (
    slot.pinned OR (shown.job_id IS NULL AND shown.backend <> 'portos') OR EXISTS (
        SELECT FROM media_jobs_take later
        WHERE later.slot_id = slot.id AND later.created_at > shown.created_at AND later.backend <> 'portos'
    )
)
"""


class Migration(migrations.Migration):
    dependencies = [("media_jobs", "0008_job_places")]

    operations = [
        migrations.AddField(
            model_name="slot",
            name="chosen",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Someone uploaded or picked the current take."
            ),
        ),
        migrations.RunSQL(FIND_CHOICES, migrations.RunSQL.noop),
    ]
