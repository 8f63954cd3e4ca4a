from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0003_dismissed_jobs"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="priority",
            field=models.SmallIntegerField(
                choices=[(0, "Single"), (3, "Batch, its series' turn"), (6, "Batch")], default=0
            ),
        ),
    ]
