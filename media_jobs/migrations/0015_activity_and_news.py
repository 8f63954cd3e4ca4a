import django.contrib.postgres.functions
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("media_jobs", "0014_spending"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="transaction_at",
            field=models.DateTimeField(
                db_default=django.contrib.postgres.functions.TransactionNow(),
                help_text="When its transaction began. One request's events share it.",
            ),
        ),
        # An UPDATE would make every event news to the webhooks.
        migrations.RunSQL(
            "ALTER TABLE media_jobs_event ALTER transaction_at TYPE timestamptz USING at",
            migrations.RunSQL.noop,
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(
                    ("action__startswith", "job."), ("action", "take.landed"), _connector="OR", _negated=True
                ),
                fields=["issue_key", "transaction_at"],
                name="event_activity",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(
                    (
                        "action__in",
                        [
                            "batch.finished",
                            "batch.retried",
                            "comment.created",
                            "comment.edited",
                            "take.sent_back",
                        ],
                    )
                ),
                fields=["series_key", "at"],
                name="event_notable",
            ),
        ),
    ]
