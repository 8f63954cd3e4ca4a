"""A version keeps its sound, and guests hear that and nothing else."""

import msgspec
import numpy as np
import pytest

from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Take
from storyboards.guests.links import withdraw_link
from storyboards.models import Shot, Track, Version
from storyboards.records.deletion import delete
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from storyboards.review.sounds import sounds_of
from storyboards.review.versions import content_of, delete_version
from tests.guests import guest_of, share
from tests.sounds import FORMS, heard, pitch_of, tone
from tests.storyboards.exporters.boards import export, fill, pages_of
from tests.storyboards.sound.scoring import add_track, give_reading, placed, sound_in


def told(changes):
    return [(change["name"], *(span["text"] for span in change["spans"])) for change in changes]


def test_a_version_sounds_as_it_did_and_a_purge_spares_its_takes(issue, tmp_path):
    first, second = fill(issue, [24, 24])
    track, reading = add_track(issue), give_reading(second)
    version = share(issue)
    give_reading(second, data=tone(pitch=200))
    edit(Track, track.pk, {"gain": 0})
    move(Shot, first.pk, after=second.pk)
    assert purge(Rule(keep=0)).held == 1
    export(issue, tmp_path / "then.mp4", version=version.pk)
    samples, _ = sound_in(tmp_path / "then.mp4")
    assert [pitch_of(samples[at : at + 48_000]) for at in (0, 48_000)] == [440, 880]
    delete_version(version_id=version.pk)
    assert (purge(Rule(keep=0)).takes, Take.objects.filter(pk=reading.pk).exists()) == (1, False)


def test_a_version_from_before_there_was_sound_opens(issue):
    fill(issue, [5])
    version = share(issue)
    stored = msgspec.to_builtins(content_of(version))
    del stored["tracks"]
    for name in ("seconds", "lines"):
        del stored["scenes"][0]["parts"][0]["takes"]["start_frame"][name]
    Version.objects.update(content=stored)
    assert (share(issue), sounds_of(content_of(version))) == (version, [])


def test_a_shot_that_has_lost_its_dialogue_plays_only_a_reading_that_was_uploaded(issue):
    generated, uploaded = fill(issue, [24, 24])
    for shot in (generated, uploaded):
        give_reading(shot, lines=[("ADA", "Now.", 0, 1)])
    Take.objects.filter(slot=generated.speech_id).update(backend="piper")
    assert placed(issue) == {"1A": 0, "1B": 24}
    for shot in (generated, uploaded):
        edit(Shot, shot.pk, {"dialogue": [{"line": "(nods)"}]})
    assert placed(issue) == {"1B": 24}


def test_a_comparison_tells_of_the_sound_and_keeps_names_from_guests(api, issue, tmp_path):
    first, second, third = fill(issue, [24, 24, 24])
    theme, _, gone = (
        add_track(issue, name, shot=shot)
        for name, shot in (("Theme", None), ("Bell", second.pk), ("Horn", third.pk))
    )
    give_reading(first)
    guest_of(before := share(issue))
    give_reading(first, 0.5)
    edit(Track, theme.pk, {"gain": 0.5, "shot": second.pk, "offset_frames": 6})
    edit(Shot, second.pk, {"label": "9"})
    delete(Shot, gone.shot_id)
    add_track(issue, "Secret")
    compared = api.get(f"/api/v1/versions/{before.pk}/diff/").json()
    reading = [("Reading", "A reading, of 1.0 s", "Another reading, of 0.5 s")]
    assert told(compared["changed"][0]["changes"]) == reading
    assert told(compared["issue"]) == [
        ("Track", "Theme, from the top, at 100%", "Theme, 6 frames after shot 9, at 50%"),
        ("Track", "Horn, from shot 1C, at 100%", "Horn, silent without its shot"),
        ("Track", "Secret, from the top, at 100%"),
    ]
    export(issue, tmp_path / "changes.pdf", "comparison-pdf", version=before.pk)
    assert "Another reading" in "".join(pages_of(tmp_path / "changes.pdf"))

    visit = guest_of(share(issue, "Round 2")).get("version/")
    assert told(visit.json()["changes"]["changed"][0]["changes"]) == reading
    assert (len(visit.json()["changes"]["issue"]), "Secret" in visit.text) == (1, False)


def test_a_guest_gets_exactly_what_the_version_plays(api, issue):
    first, second = fill(issue, [12, 24])
    replaced, reading = give_reading(second), give_reading(second, 2)
    track = add_track(issue, shot=first.pk, offset_frames=6, gain=0.5)
    muted, late = add_track(issue, gain=0), add_track(issue, offset_frames=36)
    guest = guest_of(version := share(issue))
    since = add_track(issue)
    delete(Track, track.pk)

    sounds = guest.get("version/").json()["version"]["sounds"]
    assert [(each["start"], each["seconds"], each["gain"]) for each in sounds] == [
        (0.25, 1, 0.5),
        (0.5, 1, 1),
    ]
    assert [pitch_of(heard(guest.client.get(each["url"]).getvalue())) for each in sounds] == [440, 880]
    for_members = api.get(f"/api/v1/versions/{version.pk}/sounds/").json()["sounds"]
    assert for_members[1] == sounds[1] | {"url": f"/api/v1/takes/{reading.pk}/file/"}
    others = [replaced.pk, first.start_frame.takes.get().pk, *(t.audio.take_id for t in (muted, late, since))]
    asked = [(pk, route) for pk in others for route in ("reading", "track")]
    asked += [(track.audio.take_id, "reading"), (reading.pk, "picture"), (reading.pk, "video")]
    assert {guest.get(f"takes/{pk}/{route}/").status_code for pk, route in asked} == {404}
    withdraw_link(link_id=guest.id)
    assert guest.client.get(sounds[0]["url"]).status_code == 404


@pytest.mark.parametrize("form", FORMS)
def test_a_guests_track_has_the_same_samples_and_no_tags(issue, form):
    fill(issue, [48])
    data = tone(1, form, title="A secret prompt")
    add_track(issue, data=data)
    guest = guest_of(share(issue))
    [sound] = guest.get("version/").json()["version"]["sounds"]
    copy = guest.client.get(sound["url"]).getvalue()
    assert (b"secret" in data, b"secret" in copy) == (True, False)
    assert np.allclose(heard(copy)[:47_000], heard(data)[:47_000], atol=1e-4)
    assert guest.client.get(sound["url"], headers={"Range": "bytes=20-"}).getvalue() == copy[20:]
