"""The queue overview."""

from rest_framework import serializers

from media_jobs.models import Kind, Status
from media_jobs.monitoring.explanations import Explanation, explain
from media_jobs.monitoring.overview import QueueState
from storyboards.api.serializers.jobs import JobSerializer, readable
from storyboards.api.serializers.requests import Body
from storyboards.refining.refinement import QUEUE as REFINEMENTS

SHOWN = 20
MOST_SHOWN = 1000


class QueueStateSerializer(Body):
    name = serializers.CharField()
    queued = serializers.IntegerField()
    running = serializers.IntegerField()
    workers = serializers.IntegerField(allow_null=True, help_text="Null if the broker is not answering.")
    outage = serializers.SerializerMethodField(help_text="Why it is paused, or blank.")
    explanation = serializers.SerializerMethodField(help_text="The outage, in plain words.")
    seconds_each = serializers.FloatField(allow_null=True, help_text="The median of its latest jobs.")
    seconds_left = serializers.FloatField(allow_null=True, help_text="Null if nobody can tell.")
    held = serializers.IntegerField(help_text="Running jobs whose finished result waits to be stored.")
    next_try_at = serializers.DateTimeField(allow_null=True, help_text="When its pause ends.")

    def get_outage(self, queue: QueueState) -> str:
        return readable(self.context, queue.outage)

    def get_explanation(self, queue: QueueState) -> Explanation | None:
        kind = Kind.REFINEMENT if queue.name == REFINEMENTS else ""
        return explain(queue.outage, status=Status.QUEUED, kind=kind)


class WorkerSerializer(Body):
    name = serializers.CharField()
    queues = serializers.ListField(child=serializers.CharField())


class TotalsSerializer(Body):
    running = serializers.IntegerField()
    next = serializers.IntegerField()
    failed = serializers.IntegerField()


class QueuesSerializer(Body):
    queues = QueueStateSerializer(many=True, help_text="These count every series' jobs.")
    storage = serializers.CharField(help_text="Why storage has lately refused a result, or blank.")
    workers = WorkerSerializer(many=True, allow_null=True, help_text="Null if the broker is not answering.")
    now = serializers.DateTimeField(help_text="The server's time.")
    totals = TotalsSerializer(help_text="How long your lists at `queue/jobs/` are in full.")


class QueueJobsQuerySerializer(Body):
    limit = serializers.IntegerField(
        default=SHOWN, min_value=1, max_value=MOST_SHOWN, help_text="The most jobs in each list."
    )


class ListedJobSerializer(JobSerializer):
    series = serializers.UUIDField(source="series_key")
    target = serializers.UUIDField(source="slot.target_key")
    role = serializers.CharField(source="slot.role")
    title = serializers.CharField(source="subject.title", help_text="Such as Shot 12A, or Page 3, panel 2.")
    result = serializers.CharField(source="subject.result", help_text="Such as Frame, Proof or Export.")
    issue_title = serializers.CharField(
        source="subject.book", help_text="Or its season's, if it has no issue."
    )
    series_name = serializers.CharField(source="subject.series")
    worker = serializers.CharField(allow_null=True, help_text="The host and process of its last attempt.")
    server = serializers.CharField(
        source="server_name", allow_null=True, help_text="The name of that attempt's server, if it had one."
    )
    gpu_started_at = serializers.DateTimeField(allow_null=True, help_text="Null while it waits there.")


class QueueJobsSerializer(Body):
    running = ListedJobSerializer(many=True)
    next = ListedJobSerializer(many=True, help_text="In the order in which they will start.")
    failed = ListedJobSerializer(
        many=True, help_text="Failed in the last day, and not asked for again since."
    )
