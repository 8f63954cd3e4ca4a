from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0006_generated_triggers"),
    ]

    operations = [
        migrations.AddField(
            model_name="cover",
            name="scripted_description",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                help_text="As a comic script last wrote it.",
            ),
        ),
    ]
