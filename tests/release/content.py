"""The fixed content that fingerprints, answers and the backup are made from.

Pins depend on every word here. For a later release add records under new names, and change none of these.
"""

from uuid import NAMESPACE_URL, uuid5

from django.db import transaction

from media_jobs.models import Slot
from storyboards.models import Character, Issue, Place, Season, Shot
from storyboards.services import creation
from storyboards.services.accounts import ensure_user

DIALOGUE = [
    {"character": "Mara", "line": "Cast off — now!", "manner": "shouting"},
    {"character": "The Captain", "line": "Not without the “ledger”.", "manner": "off"},
    {"line": "雨だ。"},
]


@transaction.atomic
def build():
    """Returns the records by name. `owner` owns the series."""
    made = {"owner": ensure_user(username="owner")}
    series = made["series"] = creation.create_series(
        name="Night Ferry",
        owner=made["owner"],
        author="The Studio",
        logline="A crossing that nobody booked.",
        style="Ink wash, hard shadows",
        negative_prompt="colour, text ",
        masthead="Rusted stencil capitals",
        aspect_ratio="2.39:1",
    )
    for key, model, name, aliases, description in [
        ("mara", Character, "Mara", ["the pilot"], "Thirty, cropped hair, a yellow oilskin"),
        ("captain", Character, "The Captain", [], "Vast and grey. He never removes his cap."),
        ("zoe", Character, "Zoë", [], ""),
        ("quay", Place, "Quay", ["Harbour"], "Wet cobbles under sodium lamps"),
        ("wheelhouse", Place, "Ferry - Wheelhouse", [], "Brass, fogged glass"),
    ]:
        made[key] = creation.create_canon(
            model, series_id=series.pk, name=name, aliases=aliases, description=description
        )
    season = made["season"] = creation.create_season(series_id=series.pk, title="Winter")
    issue = made["issue"] = creation.create_issue(series_id=series.pk, title="The Crossing", season=season.pk)
    return made | _storyboard(issue) | _comic(issue, season)


def _storyboard(issue):
    def scene(slugline, description="", **fields):
        return creation.create_scene(issue_id=issue.pk, slugline=slugline, description=description, **fields)

    def shot(name, scene, description="", **fields):
        made[name] = creation.create_shot(scene_id=scene.pk, description=description, **fields)
        _fix_slot_id(made[name], name)

    made = {
        "chase": scene(
            "EXT. QUAY - NIGHT", "The pilot runs for the ferry.\n\nZoë follows.", characters=["Zoë"]
        ),
        "undescribed": scene("INT. FERRY - WHEELHOUSE - NIGHT"),
        "shotless": scene("EXT. OPEN SEA - DAWN", "Fog, and a bell"),
    }
    chase = made["chase"]
    shot("wide", chase, "Mara leaps the gap", size="wide", direction="left", duration_frames=6)
    shot(
        "continuing",
        chase,
        "  The Captain hauls her\taboard. ",
        size="two-shot",
        direction="right",
        characters=["MARA", "A deckhand"],
        dialogue=DIALOGUE,
        duration_frames=4,
        continues=made["wide"].pk,
    )
    shot("blank", chase, size="over-the-shoulder", direction="neutral", duration_frames=3)
    shot("insert", made["undescribed"], "A compass swings…", size="insert")
    shot("close", made["undescribed"], "The Captain says nothing", size="extreme-close")
    # In a shot that came from a script, a mention adds only a character who has a description.
    shot("scripted", made["undescribed"], "Zoë watches Mara steer.", duration_frames=2)
    Shot.objects.filter(pk=made["scripted"].pk).update(script={"description": "Zoë watches Mara steer."})
    return made


def _fix_slot_id(shot, name):
    """A brief names the slots that it is made from, so their ids are part of its fingerprint."""
    old, shot.start_frame_id = shot.start_frame_id, uuid5(NAMESPACE_URL, name)
    Slot.objects.filter(pk=old).update(id=shot.start_frame_id)
    Shot.objects.filter(pk=shot.pk).update(start_frame=shot.start_frame_id)


def _comic(issue, season):
    page = creation.create_page(issue_id=issue.pk, scene_number=1, scene_heading="EXT. HARBOUR - NIGHT")
    splash = creation.create_page(issue_id=issue.pk)
    return {
        "page": page,
        "lettered": creation.create_panel(
            page_id=page.pk,
            description="The ferry pulls away from Zoë.",
            size="extreme-wide",
            caption="It never waited.",
            dialogue=DIALOGUE,
            sfx="HOOOM",
        ),
        "silent": creation.create_panel(page_id=page.pk, description="A rope, coiling", size="close"),
        "splash": splash,
        "whole": creation.create_panel(page_id=splash.pk, description="Open water."),
        "front": creation.create_cover(Issue, issue.pk, side="front", description="Mara at the rail."),
        "back": creation.create_cover(Issue, issue.pk, side="back", description="An empty quay."),
        "volume": creation.create_cover(Season, season.pk, side="front"),
    }
