import django.db.models.deletion
from django.db import migrations, models

# A slot that an earlier reversal left behind, because it had been used, is taken up again.
GIVE_SLOTS = """
INSERT INTO media_jobs_slot (id, role, target_key, series_key, issue_key, pinned)
SELECT gen_random_uuid(), 'shot.speech', frame.target_key, frame.series_key, frame.issue_key, false
FROM storyboards_shot shot JOIN media_jobs_slot frame ON frame.id = shot.start_frame_id
WHERE NOT EXISTS (SELECT FROM media_jobs_slot WHERE target_key = shot.id AND role = 'shot.speech');

UPDATE media_jobs_slot slot SET closed_at = shot.deleted_at
FROM storyboards_shot shot WHERE slot.target_key = shot.id AND slot.role = 'shot.speech';

UPDATE storyboards_shot shot SET speech_id = slot.id
FROM media_jobs_slot slot WHERE slot.target_key = shot.id AND slot.role = 'shot.speech';

SET CONSTRAINTS ALL IMMEDIATE;
SET CONSTRAINTS ALL DEFERRED;
"""
TAKE_SLOTS = """
UPDATE storyboards_shot SET speech_id = NULL;

DELETE FROM media_jobs_slot slot
WHERE role = 'shot.speech'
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
        ("storyboards", "0021_timed_by"),
    ]

    operations = [
        migrations.AddField(model_name="shot", name="speech", field=slot(null=True)),
        migrations.RunSQL(GIVE_SLOTS, TAKE_SLOTS),
        migrations.AlterField(model_name="shot", name="speech", field=slot()),
        migrations.AddField(
            model_name="character",
            name="voice",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="As the speech back end names it. Blank gives it a default voice.",
                max_length=200,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="voice_number",
            field=models.PositiveIntegerField(
                blank=True,
                editable=False,
                help_text="Which default voice. Set when it first speaks.",
                null=True,
            ),
        ),
    ]
