"""An export says what in it is stale, and what it leaves out."""

import io
import json

import pytest
from django.core.management import call_command

from media_jobs.models import Event
from storyboards.exporters.capture import NothingToExport
from storyboards.importers import read_screenplay
from storyboards.models import Cover, Issue, Panel, Scene, Season, Series, Shot
from storyboards.records.creation import create_cover, create_page, create_panel, create_scene, create_season
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from storyboards.revisions.scripts import import_script
from tests.jobs import drain
from tests.storyboards.exporters.boards import export, fill, give_picture, give_video, rows_of, shades_of

STALE = "The frame is stale, and may not show what its shot says"
LEFT_OUT = "The scene has lost all its shots, and is left out"


@pytest.mark.parametrize("extension", ["pdf", "mp4", "otio", "edl", "xml", "csv"])
def test_stale_frames_are_named(issue, tmp_path, extension):
    _, second, third, unchosen = fill(issue, [1, 1], [1], [1])
    edit(Shot, second.pk, {"description": "Snow."})
    edit(Scene, third.scene_id, {"slugline": "INT. HOLD - DAY"})
    edit(Shot, unchosen.pk, {"description": "Hail."})
    warnings = export(issue, tmp_path / f"cut.{extension}", scenes=(second.scene_id, third.scene_id))
    assert warnings == [f"{STALE}: 1B, 2A."]


def test_the_api_and_the_command_pass_on_the_warning_for_a_scenes_stale_still(api, issue, chase, tmp_path):
    give_picture(chase.still_id, 1)
    edit(Series, issue.series_id, {"style": "Woodcut"})
    job = api.post(f"/api/v1/issues/{issue.pk}/exports/", {"format": "csv"}, format="json").data
    drain()
    out, errors = io.StringIO(), io.StringIO()
    call_command("export", issue.pk, "--format=csv", f"--out={tmp_path}", "--json", stdout=out, stderr=errors)
    warnings = api.get(f"/api/v1/exports/{job['id']}/").data["warnings"]
    assert warnings == json.loads(out.getvalue())["warnings"] == [f"{STALE}: 1."]
    assert warnings[0] in errors.getvalue()


@pytest.mark.parametrize("format", ["comic-pdf", "cbz"])
def test_a_comics_stale_pictures_are_named_if_they_are_the_ones_printed(issue, tmp_path, format):
    season = create_season(series_id=issue.series_id)
    edit(Issue, issue.pk, {"season": season.pk})
    pages = [create_page(issue_id=issue.pk) for _ in range(3)]
    panels = [create_panel(page_id=page.pk, description="A tower.", caption="Dusk.") for page in pages]
    cover = create_cover(Issue, issue.pk, side="front")
    for slot_id in (cover.final_id, pages[0].final_id, *(page.proof_id for page in pages)):
        give_picture(slot_id, 1)
    for panel in panels:
        edit(Panel, panel.pk, {"caption": "Dawn."})
    edit(Cover, cover.pk, {"description": "A storm."})
    give_picture(pages[0].proof_id, 2)
    give_picture(pages[2].final_id, 2)
    assert export(issue, tmp_path / f"issue.{format[-3:]}", format) == [
        "The final is stale, and may have old lettering or art: Front cover, Page 1.",
        "The proof is stale, and may have old lettering or art: Page 2.",
    ]
    warnings = export(Season.objects.get(), tmp_path / f"season.{format[-3:]}", format)
    assert warnings[1].endswith(": #1 The Crossing, page 2.")


@pytest.mark.parametrize("how", ["moved", "deleted"])
def test_a_scene_that_has_lost_its_shots_takes_no_time(issue, tmp_path, how):
    first, second, _ = fill(issue, [2], [3], [1])
    give_video(second.scene, [11, 12, 13], 24)
    move(Shot, second.pk, after=first.pk) if how == "moved" else delete(Shot, second.pk)
    assert export(issue, tmp_path / "cut.mp4") == [f"{LEFT_OUT}: 2."]
    assert shades_of(tmp_path / "cut.mp4") == ([1, 1, 2, 2, 2, 3] if how == "moved" else [1, 1, 3])
    with pytest.raises(NothingToExport, match="lost all their shots"):
        export(issue, tmp_path / "cut.pdf", scenes=(second.scene_id,))


@pytest.mark.parametrize("clue", ["log", "script", "labels"])
def test_any_one_clue_tells_that_a_scene_was_emptied(issue, tmp_path, clue):
    if clue == "script":
        script = b"INT. HALL - DAY\n\nA door opens.\n\nINT. ATTIC - DAY\n\nMice run.\n"
        import_script(issue_id=issue.pk, screenplay=read_screenplay(script))
    else:
        fill(issue, [1], [1])
    move(Shot, issue.shots.get(label="2A").pk, after=issue.shots.get(label="1A").pk)
    if clue != "labels":
        renumber(issue_id=issue.pk)
    if clue != "log":
        Event.objects.all().delete()
    assert f"{LEFT_OUT}: 2." in export(issue, tmp_path / "list.csv")


def test_a_scene_stays_in_if_it_never_had_shots_or_has_a_picture_of_its_own(issue, tmp_path):
    first, second, third = fill(issue, [1], [1], [1])
    for shot in (second, third):
        move(Shot, shot.pk, after=first.pk)
    give_picture(second.scene.still_id, 9)
    delete(Scene, third.scene_id)
    create_scene(issue_id=issue.pk, label="3")
    export(issue, tmp_path / "list.csv")
    assert [row["Shot"] for row in rows_of(tmp_path / "list.csv")] == ["1A", "3A", "2A", "2", "3"]
