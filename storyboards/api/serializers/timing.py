"""Setting many lengths, and fitting them to the dialogue."""

from rest_framework import serializers

from storyboards import limits
from storyboards.api.serializers.lists import BoundedList
from storyboards.api.serializers.requests import Body
from storyboards.models import TimedBy


class LengthSerializer(Body):
    id = serializers.UUIDField()
    duration_frames = serializers.IntegerField(min_value=1, max_value=limits.SHOT_FRAMES)
    timed_by = serializers.ChoiceField(
        TimedBy.choices, required=False, help_text="By default `person`. An undo gives the earlier one."
    )
    from_frames = serializers.IntegerField(
        required=False, write_only=True, min_value=1, help_text="The length you saw. Another gives 409."
    )
    revision = serializers.IntegerField(
        required=False, min_value=1, help_text="The one you saw. A later one gives 409."
    )


class LengthsSerializer(Body):
    shots = BoundedList(child=LengthSerializer(), max_length=limits.SHOTS_PER_RETIMING, allow_empty=False)


class FitSerializer(Body):
    within = BoundedList(
        child=serializers.UUIDField(),
        max_length=limits.IDS_PER_BATCH,
        required=False,
        help_text="Only these scenes or shots.",
    )
    replace_chosen = serializers.BooleanField(default=False, help_text="Also fit what would be `kept`.")
    dry_run = serializers.BooleanField(default=False, help_text="Report, and change nothing.")
    preview = serializers.CharField(
        default="", allow_blank=True, help_text="From a dry run. 409 if the fit would differ from that."
    )


class FittedShotSerializer(Body):
    id = serializers.UUIDField()
    label = serializers.CharField()  # type: ignore[assignment]
    from_frames = serializers.IntegerField()
    to_frames = serializers.IntegerField()
    timed_by = serializers.ChoiceField(TimedBy.choices, help_text="Where `from_frames` came from.")
    seconds = serializers.FloatField(help_text="The length of its reading.")
    approved = serializers.BooleanField(help_text="It has an approval, which a new length outdates.")


class FitReportSerializer(Body):
    changed = serializers.IntegerField(help_text="How many lengths change.")
    shots = FittedShotSerializer(many=True, help_text="Those that do, in reading order.")
    kept = FittedShotSerializer(many=True, help_text="Those that stay because a person set their lengths.")
    unspoken = serializers.IntegerField(help_text="Shots that have dialogue, and no reading or a stale one.")
    preview = serializers.CharField(help_text="Send it back to apply just these changes.")
