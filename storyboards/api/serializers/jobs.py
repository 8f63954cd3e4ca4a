"""Jobs, takes and slots."""

from functools import cached_property
from typing import Any
from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from media_jobs.models import Attempt, Job, Kind, Slot, Status, Take
from media_jobs.monitoring.explanations import Explanation, explain
from storyboards.accounts.discretion import Discretion
from storyboards.api.serializers.reviews import ReviewSerializer
from storyboards.rendering.verdicts import UNREVIEWED, Standing, State

_REVIEW = ReviewSerializer()


def readable(context: dict[str, Any], text: str, series_id: UUID | None = None) -> str:
    """An error or warning, for the context's `request`. An answer that only editors get needs none."""
    if not text or "request" not in context:
        return text
    discreetly: Discretion = context.setdefault("discretion", Discretion(context["request"].user))
    return discreetly(text, series_id)


class JobSerializer(serializers.Serializer[Job]):
    id = serializers.UUIDField()
    kind = serializers.ChoiceField(Kind.choices)
    owner = serializers.CharField()
    requested_by = serializers.SerializerMethodField(help_text="A user's name, or null for a command.")
    status = serializers.ChoiceField(Status.choices)
    progress = serializers.FloatField(help_text="From 0 to 1.")
    attempts = serializers.IntegerField()
    error = serializers.SerializerMethodField(help_text="Why it failed, was canceled, or is held up.")
    last_error = serializers.SerializerMethodField(help_text="Why a live job's previous attempt ended.")
    explanation = serializers.SerializerMethodField(
        help_text="`error`, or else `last_error`, in plain words."
    )
    options = serializers.JSONField(help_text="As requested. A retry repeats them.")
    warnings = serializers.SerializerMethodField()
    prompt = serializers.CharField()
    backend = serializers.CharField(source="queue")
    preset = serializers.UUIDField(source="preset_id", allow_null=True)
    final = serializers.BooleanField(help_text="It finalises a take.")
    slot = serializers.UUIDField(source="slot_id", allow_null=True)
    issue = serializers.UUIDField(source="issue_key", allow_null=True)
    batch = serializers.UUIDField(source="batch_id", allow_null=True)
    waiting_on = serializers.UUIDField(allow_null=True, help_text="A slot whose render it needs first.")
    queued_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)
    silent_since = serializers.DateTimeField(
        allow_null=True, help_text="When a running job last made progress, once that is 10 seconds ago."
    )
    held_since = serializers.DateTimeField(
        allow_null=True, help_text="Since when its finished result has waited to be stored. See `error`."
    )
    next_try_at = serializers.DateTimeField(
        allow_null=True, help_text="The earliest that a job which went back to the queue is tried again."
    )

    def get_requested_by(self, job: Job) -> str | None:
        return job.requested_by or None

    def get_error(self, job: Job) -> str | None:
        return readable(self.context, job.error, job.series_key) or None

    def get_last_error(self, job: Job) -> str | None:
        return readable(self.context, job.last_error, job.series_key) or None

    def get_warnings(self, job: Job) -> list[str]:
        return [readable(self.context, warning, job.series_key) for warning in job.warnings]

    def get_explanation(self, job: Job) -> Explanation | None:
        return explain(job.error or job.last_error, status=job.status, kind=job.kind, options=job.options)


class RetrySerializer(serializers.Serializer[Any]):
    plain = serializers.BooleanField(default=False, help_text="Leave out the job's options.")


class AttemptSerializer(serializers.ModelSerializer[Attempt]):
    error = serializers.SerializerMethodField()

    class Meta:
        model = Attempt
        fields = ["number", "worker", "outcome", "error", "started_at", "finished_at"]

    def get_error(self, attempt: Attempt) -> str:
        return readable(self.context, attempt.error, attempt.job.series_key)


class JobWithTakesSerializer(JobSerializer):
    take = serializers.SerializerMethodField(help_text="Its first take, unless that has been purged.")
    takes = serializers.SerializerMethodField(help_text="All its candidates, starting with `take`.")

    def get_take(self, job: Job) -> UUID | None:
        return job.take.pk if hasattr(job, "take") else None

    def get_takes(self, job: Job) -> list[UUID]:
        return [take.pk for take in job.takes]


class JobDetailSerializer(JobWithTakesSerializer):
    history = AttemptSerializer(many=True)


class JobFilterSerializer(serializers.Serializer[Any]):
    owner = serializers.CharField(required=False, help_text="Matches on the ids in it, whatever the index.")
    series = serializers.UUIDField(source="series_key", required=False)
    issue = serializers.UUIDField(source="issue_key", required=False)
    slot = serializers.UUIDField(required=False)
    batch = serializers.UUIDField(required=False)
    kind = serializers.ChoiceField(Kind.choices, required=False)
    status = serializers.CharField(required=False, help_text="One status, or several with commas between.")

    def validate_status(self, text: str) -> list[str]:
        statuses = text.split(",")
        if not set(statuses) <= set(Status.values):
            raise serializers.ValidationError(f"Choose from {', '.join(Status.values)}.")
        return statuses


class SpokenLineSerializer(serializers.Serializer[Any]):
    start = serializers.FloatField(help_text="In seconds.")
    end = serializers.FloatField(help_text="The same as `start` for a line with no words to say.")


class WaveformSerializer(serializers.Serializer[Any]):
    per_second = serializers.IntegerField()
    peaks = serializers.ListField(child=serializers.IntegerField(), help_text="Each from 0 to 255.")


class TakeSerializer(serializers.Serializer[Take]):
    id = serializers.UUIDField()
    job = serializers.UUIDField(
        source="made_by_id", allow_null=True, help_text="Null for an upload or a copy."
    )
    copy_of = serializers.UUIDField(allow_null=True, help_text="The take that a split or a duplicate copied.")
    place = serializers.IntegerField(help_text="Among its job's candidates, from 0.")
    slot = serializers.UUIDField(source="slot_id")
    url = serializers.SerializerMethodField()
    thumbnail_url = serializers.SerializerMethodField()
    waveform_url = serializers.SerializerMethodField(
        help_text="Only audio has one, and audio has no thumbnail."
    )
    content_type = serializers.CharField()
    width = serializers.IntegerField(allow_null=True)
    height = serializers.IntegerField(allow_null=True)
    seconds = serializers.FloatField(allow_null=True, help_text="How long it is, if it is audio.")
    lines = SpokenLineSerializer(
        many=True, read_only=True, help_text="For each line of the dialogue as it was spoken."
    )
    prompt = serializers.CharField()
    seed = serializers.IntegerField(allow_null=True)
    backend = serializers.CharField()
    model = serializers.CharField()
    start_take = serializers.UUIDField(
        allow_null=True, help_text="Its start image, if the request named one."
    )
    final = serializers.BooleanField(help_text="It was made by finalising `start_take`.")
    created_at = serializers.DateTimeField()

    def get_url(self, take: Take) -> str:
        return f"{self._takes_url}{take.pk}/file/"

    def get_thumbnail_url(self, take: Take) -> str:
        return f"{self._takes_url}{take.pk}/thumbnail/"

    def get_waveform_url(self, take: Take) -> str | None:
        return f"{self._takes_url}{take.pk}/waveform/" if take.is_audio else None

    @cached_property
    def _takes_url(self) -> str:
        """Reversed once, since a board has thousands of takes."""
        path = reverse("api:take-detail", args=["x"]).removesuffix("x/")
        return str(self.context["request"].build_absolute_uri(path))


class SlotSerializer(serializers.Serializer[Slot]):
    """A place for one picture, video or reading of a record, with its latest job and its current take."""

    id = serializers.UUIDField()
    job = JobSerializer(allow_null=True, help_text="The latest job.")
    take = TakeSerializer(allow_null=True, help_text="The current take.")
    stale = serializers.SerializerMethodField(help_text="Something that went into the take has changed.")
    chosen = serializers.BooleanField(help_text="Someone uploaded or picked the take.")
    pinned = serializers.BooleanField(help_text="They did so after `job` was asked for, so it has no say.")
    review = serializers.SerializerMethodField(help_text="`outdated`: approved, and changed since.")
    reviewed = serializers.SerializerMethodField(help_text="The verdict behind `review`.")

    def get_stale(self, slot: Slot) -> bool:
        return slot.pk in self.context["stale"]  # The view gives this set of slot ids.

    def get_review(self, slot: Slot) -> State:
        return self._standing(slot).state

    @extend_schema_field(ReviewSerializer(allow_null=True))
    def get_reviewed(self, slot: Slot) -> dict[str, Any] | None:
        review = self._standing(slot).review
        return _REVIEW.to_representation(review) if review else None

    def _standing(self, slot: Slot) -> Standing:
        found: Standing = self.context.get("standings", {}).get(slot.pk, UNREVIEWED)
        return found
