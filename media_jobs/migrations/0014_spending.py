from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0013_webhooks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Budget",
            fields=[
                (
                    "key",
                    models.UUIDField(
                        help_text="The series' id, or zeros for the installation.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "amount",
                    models.DecimalField(
                        decimal_places=6,
                        max_digits=18,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="monthly budget",
                    ),
                ),
                (
                    "warned_in",
                    models.DateField(
                        blank=True,
                        editable=False,
                        help_text="The last month in which it was nearly spent.",
                        null=True,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Charge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(
                        db_default=django.db.models.functions.datetime.Now(),
                        help_text="Decides which month it counts in.",
                    ),
                ),
                ("series_key", models.UUIDField(verbose_name="series")),
                (
                    "requested_by",
                    models.TextField(
                        blank=True, help_text="The user's name at the time. Blank for a command."
                    ),
                ),
                ("backend", models.CharField(max_length=64, verbose_name="back end")),
                (
                    "cost",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        help_text="Blank for work with no price.",
                        max_digits=24,
                        null=True,
                    ),
                ),
                (
                    "billing",
                    models.CharField(
                        choices=[
                            ("nothing", "Not billed"),
                            ("unknown", "Unknown, so counted as spent"),
                            ("billed", "Billed"),
                            ("adopted", "Moved to the attempt that adopted its result"),
                        ],
                        db_default="nothing",
                        default="nothing",
                        max_length=16,
                    ),
                ),
                (
                    "usage",
                    models.JSONField(
                        blank=True, db_default={}, default=dict, help_text="As the server reported it."
                    ),
                ),
                (
                    "seconds",
                    models.FloatField(
                        blank=True, help_text="That a price by the hour was applied to.", null=True
                    ),
                ),
                (
                    "answered",
                    models.BooleanField(
                        blank=True,
                        help_text="Whether a call that has no job gave a usable answer.",
                        null=True,
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger row",
                "verbose_name_plural": "ledger",
            },
        ),
        migrations.CreateModel(
            name="DefaultPrice",
            fields=[
                (
                    "price",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        help_text="Of one picture, or one chat call. 0 says that it is free.",
                        max_digits=14,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                Decimal("0"), "A price can't be below 0."
                            )
                        ],
                        verbose_name="price",
                    ),
                ),
                (
                    "price_per_second",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        help_text="Of video.",
                        max_digits=14,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                Decimal("0"), "A price can't be below 0."
                            )
                        ],
                        verbose_name="price per second",
                    ),
                ),
                (
                    "price_per_million_input_tokens",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        max_digits=14,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                Decimal("0"), "A price can't be below 0."
                            )
                        ],
                        verbose_name="price per million input tokens",
                    ),
                ),
                (
                    "price_per_million_output_tokens",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        max_digits=14,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                Decimal("0"), "A price can't be below 0."
                            )
                        ],
                        verbose_name="price per million output tokens",
                    ),
                ),
                (
                    "price_per_gpu_hour",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        max_digits=14,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                Decimal("0"), "A price can't be below 0."
                            )
                        ],
                        verbose_name="price per GPU hour",
                    ),
                ),
                (
                    "ceiling",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        help_text="The most that tokens and GPU time add to one picture, video or call. It is reserved.",
                        max_digits=14,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                Decimal("0"), "A price can't be below 0."
                            )
                        ],
                        verbose_name="ceiling",
                    ),
                ),
                (
                    "backend",
                    models.CharField(
                        max_length=64, primary_key=True, serialize=False, verbose_name="back end"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MonthlyTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField(help_text="Its first day.")),
                ("series_key", models.UUIDField()),
                ("cost", models.DecimalField(decimal_places=6, max_digits=24)),
            ],
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("series_key", models.UUIDField()),
                ("amount", models.DecimalField(decimal_places=6, max_digits=24)),
                (
                    "expires_at",
                    models.DateTimeField(help_text="The sweeper then takes its request for dead."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="price",
            field=models.JSONField(
                blank=True, help_text="The prices that it was queued at, if any.", null=True
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="reserved",
            field=models.DecimalField(
                db_default=0,
                decimal_places=6,
                default=0,
                help_text="Set aside for its next attempt. It counts only while the job is live.",
                max_digits=24,
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="ceiling",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="The most that tokens and GPU time add to one picture, video or call. It is reserved.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="ceiling",
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="price_per_gpu_hour",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price per GPU hour",
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="price_per_million_input_tokens",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price per million input tokens",
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="price_per_million_output_tokens",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price per million output tokens",
            ),
        ),
        migrations.AddField(
            model_name="preset",
            name="price_per_second",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="Of video.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price per second",
            ),
        ),
        migrations.AlterField(
            model_name="preset",
            name="price",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                help_text="Of one picture, or one chat call. 0 says that it is free.",
                max_digits=14,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(Decimal("0"), "A price can't be below 0.")
                ],
                verbose_name="price",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("reserved__gt", 0), ("status__in", ("queued", "running"))),
                fields=["series_key"],
                include=("reserved",),
                name="job_reservations",
            ),
        ),
        migrations.AddField(
            model_name="charge",
            name="attempt",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="charge",
                to="media_jobs.attempt",
            ),
        ),
        migrations.AddField(
            model_name="charge",
            name="preset",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="media_jobs.preset",
            ),
        ),
        migrations.AddConstraint(
            model_name="monthlytotal",
            constraint=models.UniqueConstraint(fields=("month", "series_key"), name="one_total_a_month"),
        ),
        migrations.AddIndex(
            model_name="charge",
            index=models.Index(fields=["at"], name="charge_history"),
        ),
        migrations.AddIndex(
            model_name="charge",
            index=models.Index(fields=["series_key", "at"], name="charge_of_series"),
        ),
    ]
