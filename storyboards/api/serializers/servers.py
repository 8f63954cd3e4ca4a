"""The pool's servers."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from media_jobs.models import Server
from media_jobs.pool.activity import Activity
from storyboards.api.serializers.requests import Body


class ServerJobSerializer(Body):
    id = serializers.UUIDField()
    series = serializers.UUIDField(source="series_key")
    issue = serializers.UUIDField(source="issue_key", allow_null=True)
    target = serializers.UUIDField(source="slot.target_key")
    role = serializers.CharField(source="slot.role")
    title = serializers.CharField(source="subject.title", help_text="Such as Shot 12A.")
    series_name = serializers.CharField(source="subject.series")
    progress = serializers.FloatField()


class ServerSerializer(Body):
    # The context has `is_admin`, and by their ids the `jobs` that the user may see.
    id = serializers.UUIDField(source="server.id")
    name = serializers.CharField(source="server.name")
    state = serializers.ChoiceField(Server.State.choices, source="server.state")
    fault = serializers.CharField(
        source="server.fault", help_text=f"Blank, or one of {', '.join(Server.Fault.values)}."
    )
    reason = serializers.CharField(source="server.reason", help_text="Why it is set aside, or blank.")
    down_since = serializers.DateTimeField(source="server.down_since", allow_null=True)
    model = serializers.CharField(source="server.model", help_text="What it last ran, and so has loaded.")
    busy = serializers.SerializerMethodField(help_text="Whether it is running anyone's job.")
    job = serializers.SerializerMethodField(help_text="That job, if it is of one of your series.")
    waiting = serializers.IntegerField(help_text="Jobs that it has been given, and has not started.")
    rendering = serializers.FloatField(help_text="The share of the last hour spent rendering, from 0 to 1.")
    loading = serializers.FloatField(help_text="The share spent loading models.")
    url = serializers.CharField(source="server.url", required=False, help_text="Only admins get it.")
    host = serializers.CharField(
        source="server.host",
        required=False,
        help_text="Its machine, for a loopback `url`. Only admins get it.",
    )

    def get_busy(self, activity: Activity) -> bool:
        return activity.job is not None

    @extend_schema_field(ServerJobSerializer(allow_null=True))
    def get_job(self, activity: Activity) -> dict[str, Any] | None:
        job = activity.job and self.context["jobs"].get(activity.job.pk)
        return dict(ServerJobSerializer(job).data) if job else None

    def to_representation(self, instance: Activity) -> dict[str, Any]:
        shown: dict[str, Any] = super().to_representation(instance)
        if not self.context["is_admin"]:
            del shown["url"], shown["host"]
        return shown
