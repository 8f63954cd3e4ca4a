from decimal import Decimal

import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0016_moved_takes"),
    ]

    operations = [
        migrations.AddField(
            model_name="defaultprice",
            name="price_per_million_characters",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="Of speech.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price per million characters",
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="price_per_million_characters",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="Of speech.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price per million characters",
            ),
        ),
        migrations.AddField(
            model_name="take",
            name="lines",
            field=models.JSONField(
                blank=True,
                db_default=[],
                default=list,
                help_text="The start and end of each line that was spoken.",
            ),
        ),
        migrations.AddField(
            model_name="take",
            name="seconds",
            field=models.FloatField(blank=True, help_text="How long it is, if it is audio.", null=True),
        ),
        migrations.AlterField(
            model_name="defaultprice",
            name="price",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="Of one picture, reading or chat call. 0 says that it is free.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price",
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("image", "Image"),
                    ("video", "Video"),
                    ("audio", "Audio"),
                    ("refinement", "Refinement"),
                    ("export", "Export"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="preset",
            name="price",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="Of one picture, reading or chat call. 0 says that it is free.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price",
            ),
        ),
    ]
