import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0014_activity_and_news"),
    ]

    operations = [
        migrations.AddField(
            model_name="shot",
            name="angle",
            field=models.CharField(
                blank=True,
                choices=[
                    ("eye-level", "Eye level"),
                    ("high", "High angle"),
                    ("low", "Low angle"),
                    ("overhead", "Overhead"),
                    ("ground", "Ground level"),
                    ("dutch", "Dutch angle"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="fade_in_frames",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="How long it takes to come up from black, if it does.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(86400),
                ],
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="lens",
            field=models.CharField(blank=True, help_text="Such as 35mm.", max_length=60),
        ),
        migrations.AddField(
            model_name="shot",
            name="movement",
            field=models.CharField(
                blank=True,
                choices=[
                    ("pan-left", "Pan left"),
                    ("pan-right", "Pan right"),
                    ("tilt-up", "Tilt up"),
                    ("tilt-down", "Tilt down"),
                    ("push-in", "Push in"),
                    ("pull-out", "Pull out"),
                    ("zoom-in", "Zoom in"),
                    ("zoom-out", "Zoom out"),
                    ("track-left", "Track left"),
                    ("track-right", "Track right"),
                    ("crane-up", "Crane up"),
                    ("crane-down", "Crane down"),
                    ("pan", "Pan"),
                    ("tracking", "Tracking"),
                    ("handheld", "Handheld"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="notes",
            field=models.TextField(
                blank=True, help_text="For the crew. They reach no prompt and no guest.", max_length=100000
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="sound",
            field=models.TextField(blank=True, help_text="Effects and music.", max_length=100000),
        ),
        migrations.AddField(
            model_name="shot",
            name="transition",
            field=models.CharField(
                blank=True,
                choices=[
                    ("dissolve", "Dissolve"),
                    ("fade-out", "Fade out"),
                    ("smash-cut", "Smash cut"),
                    ("match-cut", "Match cut"),
                    ("jump-cut", "Jump cut"),
                    ("cut-to-black", "Cut to black"),
                    ("wipe", "Wipe"),
                ],
                help_text="How it ends. Blank is a cut.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="transition_frames",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="How long its dissolve or fade out lasts. By default, a second.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(86400),
                ],
            ),
        ),
    ]
