from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0002_track_changes"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="dismissed",
            field=models.BooleanField(
                db_default=False, default=False, help_text="A client has cleared it from its list of jobs."
            ),
        ),
    ]
