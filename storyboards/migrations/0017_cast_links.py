import django.contrib.postgres.fields
from django.db import migrations, models

from storyboards.backfill.links import link_casts


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0016_references"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="former_names",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(blank=True, max_length=500),
                blank=True,
                default=list,
                editable=False,
                help_text="Scripts may still use these.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="cover",
            name="cast_guessed",
            field=models.BooleanField(
                default=True,
                editable=False,
                help_text="Nobody has said who is seen, so the list follows the text.",
            ),
        ),
        migrations.AddField(
            model_name="cover",
            name="character_ids",
            field=models.JSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="The character that each of those names means.",
            ),
        ),
        migrations.AddField(
            model_name="cover",
            name="characters",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=500),
                blank=True,
                default=list,
                help_text="Who is seen, the most important first.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="panel",
            name="cast_guessed",
            field=models.BooleanField(
                default=True,
                editable=False,
                help_text="Nobody has said who is seen, so the list follows the text.",
            ),
        ),
        migrations.AddField(
            model_name="panel",
            name="character_ids",
            field=models.JSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="The character that each of those names means.",
            ),
        ),
        migrations.AddField(
            model_name="panel",
            name="characters",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=500),
                blank=True,
                default=list,
                help_text="Who is seen, the most important first.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="cast_guessed",
            field=models.BooleanField(
                default=True,
                editable=False,
                help_text="Nobody has said who is seen, so the list follows the text.",
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="character_ids",
            field=models.JSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="The character that each of those names means.",
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="cast_guessed",
            field=models.BooleanField(
                default=True,
                editable=False,
                help_text="Nobody has said who is seen, so the list follows the text.",
            ),
        ),
        migrations.AddField(
            model_name="shot",
            name="character_ids",
            field=models.JSONField(
                blank=True,
                default=dict,
                editable=False,
                help_text="The character that each of those names means.",
            ),
        ),
        migrations.AlterField(
            model_name="scene",
            name="characters",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=500),
                blank=True,
                default=list,
                help_text="Who is seen, the most important first.",
                size=None,
            ),
        ),
        migrations.AlterField(
            model_name="shot",
            name="characters",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=500),
                blank=True,
                default=list,
                help_text="Who is seen, the most important first.",
                size=None,
            ),
        ),
        # Going back, the names stay listed, which gives the first release the same prompts.
        migrations.RunPython(link_casts, migrations.RunPython.noop),
    ]
