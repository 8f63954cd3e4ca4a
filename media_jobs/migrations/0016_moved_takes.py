from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0015_activity_and_news"),
    ]

    operations = [
        migrations.AddField(
            model_name="take",
            name="copy_of",
            field=models.UUIDField(blank=True, help_text="The take whose file it is a copy of.", null=True),
        ),
        migrations.AddField(
            model_name="take",
            name="landed_in",
            field=models.UUIDField(
                blank=True,
                help_text="The slot that it landed in, if it has been moved to this one.",
                null=True,
            ),
        ),
    ]
