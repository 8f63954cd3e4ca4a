"""Where comments meet moves, drafts, timelines, renders, the feed and a purge."""

import opentimelineio as otio
import pytest

from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Job, Take
from storyboards.conforming.timelines import import_timeline
from storyboards.importers import read_screenplay
from storyboards.importers.timeline import read_timeline
from storyboards.models import Scene, Shot
from storyboards.records.deletion import delete, restore
from storyboards.records.ordering import move
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.review.comments import add_comment, delete_comment, resolve_comment
from storyboards.revisions.scripts import import_script
from tests.jobs import fresh, run, stale
from tests.storyboards.exporters.boards import export, fill, timeline_of
from tests.storyboards.feed.test_changes import Reader
from tests.storyboards.review.test_comments import PIN, draw, say, texts
from tests.storyboards.services.test_scripts import DECK, FIRST


def draft(issue, text):
    return import_script(issue_id=issue.pk, screenplay=read_screenplay(text.encode()))


def placed(api, issue):
    """The id of what each comment is on, by its text."""
    comments = api.get(f"/api/v1/issues/{issue.pk}/comments/").json()["results"]
    return {comment["text"]: comment["target"] for comment in comments}


def test_comments_follow_their_shots_through_moves_a_timeline_and_the_bin(api, issue, tmp_path):
    shots = fill(issue, [5, 6], [7])
    comments = [say(api, shot, text=shot.label).json() for shot in shots]
    expected = {shot.label: str(shot.pk) for shot in shots}
    move(Shot, shots[0].pk, after=shots[2].pk)
    assert placed(api, issue) == expected

    export(issue, path := tmp_path / "cut.otio")
    cut = timeline_of(path)
    cut.tracks[0].insert(1, cut.tracks[0].pop(2))
    import_timeline(issue_id=issue.pk, timeline=read_timeline(otio.adapters.write_to_string(cut).encode()))
    assert fresh(shots[0]).position < fresh(shots[2]).position or fresh(shots[0]).scene != shots[2].scene
    assert placed(api, issue) == expected

    delete(Scene, shots[2].scene_id)
    assert shots[2].label not in placed(api, issue)
    assert api.get(f"/api/v1/comments/{comments[2]['id']}/").status_code == 404
    assert api.patch(f"/api/v1/comments/{comments[2]['id']}/", {"resolved": True}).status_code == 409
    restore(Scene, shots[2].scene_id)
    assert placed(api, issue) == expected


def test_a_draft_treats_an_open_comment_as_an_artists_work(api, issue):
    draft(issue, FIRST)
    fog = Shot.objects.get(label="2B")
    comment = say(api, fog).json()
    draft(issue, FIRST.replace(DECK, ""))
    assert (fresh(fog).deleted_with, placed(api, issue)) == (fog.scene_id, {})
    draft(issue, FIRST)
    assert placed(api, issue) == {"Closer.": str(fog.pk)}

    draft(issue, without_fog := FIRST.replace(fog.description, ""))
    assert (fresh(fog).deleted_at, fresh(fog).conflicts) == (None, {"omitted": True})
    draft(issue, FIRST)
    resolve_comment(comment["id"])
    draft(issue, without_fog)
    assert fresh(fog).omitted
    draft(issue, FIRST)
    assert texts(api, f"shots/{fog.pk}/comments/") == ["Closer."]


def test_a_comment_reaches_one_prompt_and_only_when_asked(api, api_as, issue, wide, scripted):
    plain = run(request_render(SHOT_FRAME, wide.pk))
    comment = say(api, wide, text="Add a lamp").json()
    assert (fresh(wide).revision, stale(issue)) == (wide.revision, set())
    assert request_render(SHOT_FRAME, wide.pk).prompt == plain.prompt

    route = f"/api/v1/comments/{comment['id']}/render/"
    assert api_as("viewer").post(route).status_code == 403
    noted = run(Job.objects.get(pk=api.post(route, {"seed": 7}).json()["id"]))
    assert (noted.take.prompt, noted.take.seed) == (f"{plain.prompt} Add a lamp.", 7)
    assert (noted.fingerprint, fresh(wide).revision, stale(issue)) == (plain.fingerprint, 1, set())
    reworded = api.post(route, {"note": "A lamp burns.", "prompt": "A quay."}).json()
    assert Job.objects.get(pk=reworded["id"]).prompt == "A quay. A lamp burns."
    assert request_render(SHOT_FRAME, wide.pk).prompt == plain.prompt
    drawing = say(api, wide, text="", marks=[PIN]).json()
    assert api.post(f"/api/v1/comments/{drawing['id']}/render/").json()["error"].startswith("note: ")


def test_a_purge_keeps_the_takes_of_a_thread_until_it_is_resolved(api, wide):
    drawn_on = draw(wide.start_frame_id)
    first = say(api, wide, marks=[PIN]).json()
    replied_on = draw(wide.start_frame_id)
    say(api, wide, parent=first["id"])
    draw(wide.start_frame_id), draw(wide.start_frame_id)
    purged = purge(Rule(keep=0))
    assert (purged.takes, purged.held, Take.objects.filter(pk__in=[drawn_on, replied_on]).count()) == (
        1,
        2,
        2,
    )

    resolve_comment(first["id"])
    assert purge(Rule(keep=0)).takes == 2
    left = api.patch(f"/api/v1/comments/{first['id']}/", {"text": "Nearer.", "marks": [PIN]}).json()
    assert (left["take"], left["text"], left["marks"]) == (None, "Nearer.", [PIN])


@pytest.mark.django_db(transaction=True)
def test_the_feed_counts_open_threads_and_tells_of_nothing_else(api, issue, wide, close, owner):
    first = add_comment(Shot, wide.pk, by=owner, text="Closer.")
    read = Reader(api, f"issues/{issue.pk}")
    assert (read.first["comments"], read()["comments"]) == ({str(wide.pk): 1}, {})

    add_comment(Shot, wide.pk, by=owner, text="Yes.", parent_id=first.pk)
    other = add_comment(Shot, close.pk, by=owner, text="Wider.")
    news = read()
    assert news["comments"] == {str(wide.pk): 1, str(close.pk): 1}
    assert (news["records"], news["slots"], news["stale"]) == ([], [], {})
    resolve_comment(first.pk)
    assert read()["comments"] == {str(wide.pk): 0}
    delete_comment(other.pk, by=owner)
    assert read()["comments"] == {str(close.pk): 0}
