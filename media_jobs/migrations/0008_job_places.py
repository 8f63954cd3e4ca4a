from django.db import migrations, models

# A batch is queued in reading order, which the indexes in its owner strings give. Panels have none there.
PLACE_WAITING_JOBS = r"""
UPDATE media_jobs_job job SET place = ranked.place
FROM (
    SELECT id, row_number() OVER (
        PARTITION BY queued_at
        ORDER BY substring(owner FROM ':(?:scene|page)(\d{1,9}):')::int,
            substring(owner FROM ':shot(\d{1,9}):')::int,
            ctid
    ) - 1 AS place
    FROM media_jobs_job WHERE status = 'queued'
) ranked
WHERE job.id = ranked.id
"""


class Migration(migrations.Migration):
    dependencies = [("media_jobs", "0007_slow_jobs")]

    operations = [
        migrations.AddField(
            model_name="job",
            name="place",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="Among the jobs of a batch that were queued at the same moment.",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("status", "failed")), fields=["finished_at"], name="job_failures"
            ),
        ),
        migrations.RunSQL(PLACE_WAITING_JOBS, migrations.RunSQL.noop),
    ]
