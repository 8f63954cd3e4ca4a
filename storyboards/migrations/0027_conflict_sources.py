from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0026_listed"),
    ]

    operations = [
        migrations.AddField(
            model_name=name,
            name="conflict_sources",
            field=models.JSONField(
                blank=True,
                db_default={},
                default=dict,
                editable=False,
                help_text="For each conflict that no draft raised: list or drawings.",
            ),
        )
        for name in ("scene", "shot")
    ]
