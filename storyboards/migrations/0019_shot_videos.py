import django.db.models.deletion
from django.db import migrations, models

# A slot that an earlier reversal left behind, because it had been used, is taken up again.
GIVE_SLOTS = """
INSERT INTO media_jobs_slot (id, role, target_key, series_key, issue_key, pinned)
SELECT gen_random_uuid(), 'shot.video', frame.target_key, frame.series_key, frame.issue_key, false
FROM storyboards_shot shot JOIN media_jobs_slot frame ON frame.id = shot.start_frame_id
WHERE NOT EXISTS (SELECT FROM media_jobs_slot WHERE target_key = shot.id AND role = 'shot.video');

UPDATE media_jobs_slot slot SET closed_at = shot.deleted_at
FROM storyboards_shot shot WHERE slot.target_key = shot.id AND slot.role = 'shot.video';

UPDATE storyboards_shot shot SET video_id = slot.id
FROM media_jobs_slot slot WHERE slot.target_key = shot.id AND slot.role = 'shot.video';

SET CONSTRAINTS ALL IMMEDIATE;
SET CONSTRAINTS ALL DEFERRED;
"""
TAKE_SLOTS = """
UPDATE storyboards_shot SET video_id = NULL;

DELETE FROM media_jobs_slot slot
WHERE role = 'shot.video'
    AND NOT EXISTS (SELECT FROM media_jobs_job WHERE slot_id = slot.id)
    AND NOT EXISTS (SELECT FROM media_jobs_take WHERE slot_id = slot.id)
    AND NOT EXISTS (SELECT FROM storyboards_comment WHERE slot_id = slot.id)
    AND NOT EXISTS (SELECT FROM storyboards_review WHERE slot_id = slot.id);

SET CONSTRAINTS ALL IMMEDIATE;
SET CONSTRAINTS ALL DEFERRED;
"""


def slot(*, null: bool = False) -> "models.OneToOneField[models.Model, models.Model]":
    return models.OneToOneField(
        editable=False,
        on_delete=django.db.models.deletion.PROTECT,
        related_name="+",
        to="media_jobs.slot",
        null=null,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0018_splits_and_merges"),
    ]

    operations = [
        migrations.AddField(model_name="shot", name="video", field=slot(null=True)),
        migrations.RunSQL(GIVE_SLOTS, TAKE_SLOTS),
        migrations.AlterField(model_name="shot", name="video", field=slot()),
    ]
