from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0017_cast_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="comment",
            name="written_on",
            field=models.UUIDField(
                blank=True,
                help_text="The shot that it was about, if that was merged into this one.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="merged_into",
            field=models.UUIDField(
                blank=True,
                editable=False,
                help_text="The shot that took it in, if that is why it is deleted.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="merger",
            field=models.JSONField(
                blank=True, default=dict, editable=False, help_text="What it takes to undo that."
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="split_from",
            field=models.UUIDField(
                blank=True, editable=False, help_text="The shot that it was the second half of.", null=True
            ),
        ),
    ]
