from collections import defaultdict
from typing import Any

from django.db import migrations, models

from storyboards.models.validators import parse_frame_rate

DEFAULT_SECONDS = 4


def find_estimates(apps: Any, schema_editor: Any) -> None:
    """A length is an estimate if it is still what the script gave, or the default. The rest are people's."""
    Issue, Shot = (apps.get_model("storyboards", name) for name in ("Issue", "Shot"))
    for issue_id, frame_rate in Issue.objects.values_list("pk", "frame_rate"):
        default = max(1, round(DEFAULT_SECONDS * parse_frame_rate(frame_rate)))
        estimates = []
        # The halves of a split share one estimate, and a merged shot holds several.
        pieces = defaultdict(list)
        rows = Shot.objects.filter(issue=issue_id).values_list("pk", "duration_frames", "script")
        for pk, frames, script in rows.iterator():
            if passages := script.get("passages"):
                total = sum(passage.get("duration_frames", 0) for passage in passages.values())
                pieces[frozenset(passages), total].append((pk, frames))
            elif frames == script.get("duration_frames", default):
                estimates.append(pk)
        for (_, total), shots in pieces.items():
            if sum(frames for _, frames in shots) == total:
                estimates += [pk for pk, _ in shots]
        Shot.objects.filter(pk__in=estimates).update(timed_by="estimate")


class Migration(migrations.Migration):
    dependencies = [
        ("storyboards", "0020_poses_and_templates"),
    ]

    operations = [
        migrations.AddField(
            model_name="shot",
            name="timed_by",
            field=models.CharField(
                choices=[
                    ("estimate", "Estimated from the script, or the default"),
                    ("dialogue", "Fitted to its dialogue"),
                    ("person", "Set by a person"),
                ],
                default="person",
                editable=False,
                help_text="Where its length came from. A draft renews only an estimate, and a fit spares a person's.",
                max_length=10,
            ),
        ),
        migrations.RunPython(find_estimates, migrations.RunPython.noop),
    ]
