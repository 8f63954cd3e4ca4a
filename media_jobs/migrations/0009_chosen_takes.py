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
# A batch that is still under way was never asked to replace them. Its renders land beside them.
SPARE_CHOICES = """
UPDATE media_jobs_slot slot SET pinned = true
FROM media_jobs_job job
WHERE job.id = slot.job_id AND slot.chosen AND job.status IN ('queued', 'running') AND job.priority > 0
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
        migrations.RunSQL([FIND_CHOICES, SPARE_CHOICES], migrations.RunSQL.noop),
    ]
