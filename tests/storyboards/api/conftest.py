import pytest

from media_jobs.models import Server
from storyboards.accounts.invitations import invite
from storyboards.exporters.exports import request_export
from storyboards.exporters.options import ExportOptions, Format
from storyboards.guests.links import create_link
from storyboards.models import Character, Issue, Place, Prop, Role, Scene, Series, Shot
from storyboards.records import creation
from storyboards.refining.refinement import request_refinement
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.preset_editing import create_preset
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.review.comments import add_comment
from storyboards.review.versions import create_version
from storyboards.services import create_costume, upload_reference, upload_take, upload_track
from tests.jobs import run
from tests.scripted import png
from tests.sounds import tone


@pytest.fixture
def one_of_each(owner, series, issue, chase, wide, scripted, chat_server):
    """An id in `series` for each kind of record, by the first word of its routes."""
    page = creation.create_page(issue_id=issue.pk)
    job = run(request_render(SHOT_FRAME, wide.pk))
    records = {
        "series": series,
        "issues": issue,
        "scenes": chase,
        "shots": wide,
        "pages": page,
        "panels": creation.create_panel(page_id=page.pk, description="A gull lands."),
        "covers": creation.create_cover(Issue, issue.pk, side="front", description="A ferry."),
        "seasons": creation.create_season(series_id=series.pk),
        "characters": creation.create_canon(Character, series_id=series.pk, name="ADA"),
        "places": creation.create_canon(Place, series_id=series.pk, name="QUAY"),
        "props": creation.create_canon(Prop, series_id=series.pk, name="ROPE"),
        "references": upload_reference(Series, series.pk, data=png()),
        "tracks": upload_track(issue_id=issue.pk, data=tone(0.1), name="Rain"),
        "members": series.members.get(),
        "invitations": invite(series_id=series.pk, role=Role.VIEWER, by=owner)[0],
        "presets": create_preset(name="Rough", backend="sketch"),
        "jobs": job,
        "batches": render_batch(issue_id=issue.pk, only=Only.MISSING),
        "versions": create_version(issue_id=issue.pk, name="Round 1"),
        "comments": add_comment(Shot, wide.pk, by=owner, text="Closer."),
        "servers": Server.objects.create(name="attic", url="http://127.0.0.1:8188"),
        "slots": job.slot,
        "takes": job.take,
        "exports": run(request_export(Issue, issue.pk, ExportOptions(Format.CSV), by=owner)),
        "refinements": run(request_refinement(Scene, chase.pk)).refinement,
    }
    records["costumes"] = create_costume(character_id=records["characters"].pk, name="Oilskins")
    records["reading"] = upload_take(slot_id=wide.speech_id, data=tone(0.1))
    records["links"] = create_link(version_id=records["versions"].pk)[0]
    return {kind: str(record.id) for kind, record in records.items()}
