import pytest

from storyboards.models import Character
from storyboards.services import create_canon, create_issue, create_scene, delete, edit, render_batch, restore
from tests.jobs import stale
from tests.storyboards.speech.helpers import character, says, speak_all, voices_in

pytestmark = pytest.mark.usefixtures("scripted")


def test_speakers_get_different_voices_as_far_as_there_are_any(series, issue, chase):
    create_canon(Character, series_id=series.pk, name="A SILENT EXTRA")
    shot = says(chase, *((name, "Hi.") for name in ["ZOE", "ZOE", "ZOE", "TOM", "tom", "ADA", "BEN"]))
    speak_all(issue)
    assert voices_in(shot) == ["ann", "ann", "ann", "bob", "bob", "cat", "ann"]
    assert character("A SILENT EXTRA").voice_number is None


def test_no_voice_shifts_when_a_character_comes_or_goes(issue, chase, asking):
    speak_all(issue)
    delete(Character, character("MARA").pk)
    newcomer = says(chase, ("AARON", "Hello."))
    assert speak_all(issue).queued == 1
    assert voices_in(newcomer) == ["cat"]
    restore(Character, character("MARA").pk)
    assert stale(issue) == set()


def test_a_newcomer_gets_the_voice_of_one_who_has_gone_before_sharing(issue, chase, asking):
    says(chase, ("ZED", "Hello."))
    speak_all(issue)
    delete(Character, character("TOM").pk)
    newcomer = says(chase, ("EVE", "Hello."))
    speak_all(issue)
    assert voices_in(newcomer) == ["bob"]


def test_a_default_avoids_a_voice_that_someone_was_given(series, issue, asking):
    create_canon(Character, series_id=series.pk, name="Tom Reed", aliases=["Tom"], voice="ann")
    speak_all(issue)
    assert voices_in(asking) == ["bob", "ann", "bob"]
    assert Character.objects.count() == 2


def test_a_character_sounds_the_same_in_every_issue(series, issue, asking):
    speak_all(issue)
    sequel = create_issue(series_id=series.pk, title="The Return")
    shot = says(create_scene(issue_id=sequel.pk), ("TOM", "Back."), ("TOM", "At last."), ("", "Night fell."))
    speak_all(sequel)
    assert voices_in(shot) == ["bob", "bob", "cat"]


def test_casting_stales_no_picture(issue, asking):
    edit(type(asking), asking.pk, {"description": "Mara waves to Tom.", "characters": ["Mara"]})
    render_batch(issue_id=issue.pk, only="all")
    speak_all(issue)
    assert stale(issue) == set()


def test_the_api_lists_the_voices_and_sets_one(api, api_as, issue, asking):
    voices = ["ann", "bob", "cat"]
    listed = api_as("viewer").get("/api/v1/voices/").json()
    assert listed == {"backend": "scripted", "voices": voices, "defaults": voices}
    speak_all(issue)
    feed = api.get(f"/api/v1/issues/{issue.pk}/changes/").json()
    changed = api.patch(f"/api/v1/characters/{character('TOM').pk}/", {"voice": "dot"}).json()
    assert (changed["voice"], changed["voice_number"]) == ("dot", 1)
    news = api.get(f"/api/v1/issues/{issue.pk}/changes/").json()
    assert [each["stale"][str(asking.speech_id)] for each in (feed, news)] == [False, True]
