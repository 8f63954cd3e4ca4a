"""Exports, and what an imported timeline changes."""

from typing import Any

import msgspec
from django.urls import reverse
from rest_framework import serializers

from media_jobs.models import Job, Status
from storyboards import limits
from storyboards.api.serializers.jobs import JobSerializer
from storyboards.api.serializers.lists import BoundedList
from storyboards.api.serializers.requests import Body
from storyboards.exporters.exports import download_name
from storyboards.exporters.options import (
    DELIMITERS,
    GRIDS,
    LOCATION_LENGTH,
    PAPERS,
    RESOLUTIONS,
    ExportOptions,
    Format,
)


class ExportOptionsSerializer(Body):
    format = serializers.ChoiceField([format.value for format in Format])
    scenes = BoundedList(
        child=serializers.UUIDField(),
        max_length=limits.SCENES_PER_ISSUE,
        required=False,
        allow_null=True,
        help_text="Only these scenes. Not for a comic.",
    )
    grid = serializers.ChoiceField(GRIDS, required=False, help_text="pdf: columns by rows. Default: 3x2.")
    paper = serializers.ChoiceField(list(PAPERS), required=False, allow_blank=True, help_text="The PDFs.")
    resolution = serializers.ChoiceField(RESOLUTIONS, required=False, help_text="mp4. Default: 720.")
    captions = serializers.BooleanField(default=False, help_text="mp4: burn in the dialogue.")
    labels = serializers.BooleanField(default=False, help_text="mp4: burn in each shot's label.")
    timecode = serializers.BooleanField(default=False, help_text="mp4: burn in a running timecode.")
    frames_only = serializers.BooleanField(
        default=False, help_text="mp4 and timelines: leave out the videos."
    )
    location = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=LOCATION_LENGTH,
        help_text="xml: the folder that the editor will unpack it into, so that its media is found.",
    )
    delimiter = serializers.ChoiceField(list(DELIMITERS), required=False, help_text="csv.")
    markers = serializers.BooleanField(default=False, help_text="Timelines: mark each open comment.")
    internal = serializers.BooleanField(
        default=False, help_text="comments-csv and markers: include internal comments."
    )
    covers = serializers.BooleanField(default=True, help_text="comic-pdf and cbz.")
    version = serializers.UUIDField(
        required=False, allow_null=True, help_text="Export this version, not the issue as it is now."
    )
    to = serializers.UUIDField(
        required=False, allow_null=True, help_text="comparison-pdf: the later version. Default: the board."
    )
    client = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=limits.CLIENT_NAME_LENGTH,
        help_text="The PDFs: who it is for.",
    )
    logo = serializers.BooleanField(default=False, help_text="The PDFs: show the series' logo.")
    review_states = serializers.BooleanField(
        default=False, help_text="pdf and comic-pdf: mark each picture's review state, and stale ones."
    )


def export_options(body: dict[str, Any]) -> ExportOptions:
    return msgspec.convert(body, ExportOptions)


class ExportSerializer(JobSerializer):
    """An export is a job, and has that job's id."""

    format = serializers.CharField(source="options.format")
    options = serializers.JSONField(help_text="Those that differ from the defaults.")
    season = serializers.SerializerMethodField()
    file_name = serializers.SerializerMethodField()
    url = serializers.SerializerMethodField(help_text="Where to download it, once it has completed.")

    def get_season(self, job: Job) -> str | None:
        return str(job.slot.target_key) if job.slot and not job.issue_key else None

    def get_file_name(self, job: Job) -> str:
        return download_name(job)

    def get_url(self, job: Job) -> str | None:
        if job.status != Status.COMPLETED or not hasattr(job, "take"):
            return None
        return str(self.context["request"].build_absolute_uri(reverse("api:export-file", args=[job.pk])))


class ExportFilterSerializer(Body):
    series = serializers.UUIDField(source="series_key", required=False)
    issue = serializers.UUIDField(source="issue_key", required=False)
    season = serializers.UUIDField(source="slot__target_key", required=False)
