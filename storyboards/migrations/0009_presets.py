import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0011_presets"),
        ("storyboards", "0008_comments"),
    ]

    operations = [
        migrations.AddField(
            model_name="series",
            name="final_preset",
            field=models.ForeignKey(
                blank=True,
                help_text="For finals.",
                limit_choices_to={"deleted_at": None},
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="media_jobs.preset",
            ),
        ),
        migrations.AddField(
            model_name="series",
            name="rough_preset",
            field=models.ForeignKey(
                blank=True,
                help_text="For frames and proofs.",
                limit_choices_to={"deleted_at": None},
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="media_jobs.preset",
            ),
        ),
    ]
