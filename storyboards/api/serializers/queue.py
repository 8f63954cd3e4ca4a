"""The queue overview."""

from rest_framework import serializers

from storyboards.api.serializers.jobs import JobSerializer
from storyboards.api.serializers.requests import Body


class QueueStateSerializer(Body):
    name = serializers.CharField()
    queued = serializers.IntegerField()
    running = serializers.IntegerField()
    workers = serializers.IntegerField(allow_null=True, help_text="Null if the broker is not answering.")
    outage = serializers.CharField(help_text="Why it is paused, or blank.")
    seconds_each = serializers.FloatField(allow_null=True, help_text="The median of its latest jobs.")
    seconds_left = serializers.FloatField(allow_null=True, help_text="Null if nobody can tell.")
    held = serializers.IntegerField(help_text="Running jobs whose finished result waits to be stored.")
    next_try_at = serializers.DateTimeField(allow_null=True, help_text="When its pause ends.")


class WorkerSerializer(Body):
    name = serializers.CharField()
    queues = serializers.ListField(child=serializers.CharField())


class QueuesSerializer(Body):
    queues = QueueStateSerializer(many=True, help_text="These count every series' jobs.")
    storage = serializers.CharField(help_text="Why storage has lately refused a result, or blank.")
    workers = WorkerSerializer(many=True, allow_null=True, help_text="Null if the broker is not answering.")


class ListedJobSerializer(JobSerializer):
    series = serializers.UUIDField(source="series_key")
    target = serializers.UUIDField(source="slot.target_key")
    role = serializers.CharField(source="slot.role")
    title = serializers.CharField(help_text="Such as Shot 12A.")
    issue_title = serializers.CharField()
    worker = serializers.CharField(allow_null=True, help_text="The host and process of its last attempt.")


class QueueJobsSerializer(Body):
    running = ListedJobSerializer(many=True)
    next = ListedJobSerializer(many=True)
    failed = ListedJobSerializer(many=True, help_text="In the last day, and not asked for again since.")
