"""An installation with work in it, and ways to compare and to lose that."""

from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import call_command

from media_jobs.models import Take
from storyboards.accounts.invitations import invite
from storyboards.accounts.users import find_user, issue_token
from storyboards.models import Character, Issue, Place, Role, Series, Shot
from storyboards.records import creation
from storyboards.records.deletion import delete
from storyboards.rendering.batches import Only, render_batch
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.rendering.takes import upload_take
from storyboards.review.comments import add_comment
from storyboards.review.comments_authors import Guest
from storyboards.services import create_preset, edit, set_budget, set_default_price
from tests import jobs
from tests.scripted import png

AWKWARD = "Tabs\t, lines\n\\.\n, a \\N, 'quotes', 雨 and 🎬."


def fill():
    """Returns the issue. It needs the `scripted` back end."""
    issue_token(username="ada")
    series = creation.create_series(name="Night Ferry", owner=(ada := find_user("ada")))
    invite(series_id=series.pk, role=Role.VIEWER, by=ada)
    creation.create_season(series_id=series.pk)
    creation.create_canon(Character, series_id=series.pk, name="Mara")
    creation.create_canon(Place, series_id=series.pk, name="Quay")
    issue = creation.create_issue(series_id=series.pk, title="The Crossing")
    creation.create_cover(Issue, issue.pk, side="front")
    creation.create_panel(page_id=creation.create_page(issue_id=issue.pk).pk, description="A gull.")
    scene = creation.create_scene(issue_id=issue.pk, slugline="EXT. QUAY - NIGHT", description=AWKWARD)
    drawn, rendered, waiting, cut = (
        creation.create_shot(scene_id=scene.pk, description=f"Shot {number}.") for number in range(4)
    )
    upload_take(slot_id=drawn.start_frame_id, data=png("first"))
    upload_take(slot_id=drawn.start_frame_id, data=png("second"))
    set_default_price(backend="scripted", changes={"price": "0.04"})
    set_budget(series_id=series.pk, amount="50")
    rough = create_preset(name="Rough", backend="scripted", steps=4)
    edit(Series, series.pk, {"rough_preset": rough})
    jobs.run(request_render(SHOT_FRAME, rendered.pk))
    render_batch(issue_id=issue.pk, only=Only.MISSING, within=[waiting.pk])
    pin = {"type": "pin", "x": 0.5, "y": 0.25}
    first = add_comment(Shot, drawn.pk, by=Guest("Sam"), text=f"@ada {AWKWARD}", marks=[pin])
    add_comment(Shot, drawn.pk, by=ada, text="Yes.", parent_id=first.pk)
    delete(Shot, cut.pk)
    return issue


def contents():
    """Every row, but for the stamps that a restore renews, and every take's file."""
    rows = {
        model._meta.label: [row | {"changed_in": None} for row in model.objects.order_by("pk").values()]
        for model in apps.get_models(include_auto_created=True)
    }
    return rows | {"files": {take.pk: read(take) for take in Take.objects.all()}}


def read(take):
    with take.file.open("rb") as file:
        return file.read()


def lose_the_database():
    call_command("flush", interactive=False, verbosity=0)


def lose_everything():
    for take in Take.objects.all():
        default_storage.delete(take.file.name)
    lose_the_database()
