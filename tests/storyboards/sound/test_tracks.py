"""Adding and editing tracks, and what becomes of a pin."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from media_jobs.common.errors import Invalid
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import LooseFile, Take
from storyboards import limits
from storyboards.cutting.merging import merge_shot, restore_shot
from storyboards.cutting.splitting import duplicate_shot, split_shot
from storyboards.models import Issue, Scene, Shot, Track
from storyboards.records.audit import audit
from storyboards.records.creation import create_issue
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from tests.events import assert_the_log_is_whole, logged
from tests.scripted import png
from tests.sounds import tone
from tests.storyboards.exporters.boards import fill
from tests.storyboards.sound.scoring import add_track, placed


def post(api, issue, data, file_name="Main theme.wav", **body):
    body["file"] = SimpleUploadedFile(file_name, data)
    return api.post(f"/api/v1/issues/{issue.pk}/tracks/", body, "multipart")


@pytest.mark.parametrize(
    ("form", "rate", "layout"),
    [
        ("wav-24", 96_000, "5.1"),
        ("mp3", 22_050, "mono"),
        ("m4a", 44_100, "stereo"),
        ("flac", 8000, "mono"),
        ("ogg", 48_000, "stereo"),
    ],
)
def test_a_track_is_kept_as_it_was_sent_and_served_in_ranges(api, issue, form, rate, layout):
    data = tone(0.5, form, rate=rate, layout=layout)
    answer = post(api, issue, data)
    track = answer.json()
    assert (answer.status_code, track["seconds"]) == (201, pytest.approx(0.5, abs=0.03))
    assert [track[name] for name in ("name", "shot", "offset_frames", "gain")] == ["Main theme", None, 0, 1]
    assert api.get(f"/api/v1/issues/{issue.pk}/tracks/").json()["results"] == [track]
    part = api.get(track["url"], headers={"Range": "bytes=10-"})
    assert (part.status_code, part.getvalue()) == (206, data[10:])
    assert max(api.get(track["waveform_url"]).json()["peaks"]) > 50


def test_a_track_is_edited_deleted_and_restored_like_any_record(api, issue, wide):
    track = post(api, issue, tone(), name="Gulls", shot=wide.pk, offset_frames=6, gain=0.5).json()
    assert [track[name] for name in ("name", "shot", "offset_frames", "gain")] == [
        "Gulls",
        str(wide.pk),
        6,
        0.5,
    ]
    url, feed = f"/api/v1/tracks/{track['id']}/", f"/api/v1/issues/{issue.pk}/changes/"
    assert api.patch(url, {"shot": None, "gain": 0, "revision": 1}).json()["shot"] is None
    assert api.patch(url, {"gain": 2, "revision": 1}).json()["code"] == "PIPELINE_EDIT_CONFLICT"
    assert api.delete(url).status_code == 204
    assert (placed(issue), api.get(url).status_code, purge(Rule(keep=0)).takes) == ({}, 404, 0)
    assert api.post(f"{url}restore/").json()["take"] == track["take"]
    [row] = (row for row in api.get(feed).json()["records"] if row["type"] == "track")
    assert (row["gain"], row["deleted_at"]) == (0, None)
    assert logged("track.") == [
        (f"track.{verb}", "owner") for verb in ("created", "edited", "deleted", "restored")
    ]
    delete(Issue, issue.pk)
    assert (Track.objects.live().count(), audit()) == (0, [])
    assert_the_log_is_whole()


@pytest.mark.parametrize(
    ("data", "body", "cause"),
    [
        (png(), {}, "not WAV, MP3"),
        (b"", {}, "empty"),
        (tone(1, "m4a")[:300], {}, "cut short"),
        (tone(0.1), {"gain": 4.1}, "gain"),
        (tone(0.1), {"gain": "nan"}, "gain"),
        (tone(0.1), {"offset_frames": -1}, "offset_frames"),
        (tone(0.1), {"shot": "00000000-0000-4000-8000-000000000000"}, "shot of the same issue"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else str(value),
)
def test_a_refusal_names_its_cause_and_leaves_nothing(api, issue, data, body, cause):
    answer = post(api, issue, data, **body)
    assert (answer.status_code, cause in answer.json()["error"]) == (400, True)
    assert not any(model.objects.exists() for model in (Track, Take, LooseFile))


def test_its_file_is_never_replaced_and_it_is_pinned_only_within_its_issue(api, series, issue):
    track, [stranger] = add_track(issue), fill(create_issue(series_id=series.pk, title="Next"), [5])
    upload = {"file": SimpleUploadedFile("other.wav", tone())}
    assert api.post(f"/api/v1/slots/{track.audio_id}/takes/", upload, "multipart").status_code == 400
    assert api.patch(f"/api/v1/tracks/{track.pk}/", {"shot": stranger.pk}).status_code == 400


def test_the_limit_holds_for_a_restore_too(issue, monkeypatch):
    monkeypatch.setattr(limits, "TRACKS_PER_ISSUE", 1)
    delete(Track, (first := add_track(issue)).pk)
    add_track(issue)
    for attempt in (lambda: add_track(issue), lambda: restore(Track, first.pk)):
        with pytest.raises(Invalid, match="may have 1 tracks"):
            attempt()


def test_admin_plays_and_edits_a_track(admin_client, issue):
    track = add_track(issue)
    url = f"/admin/storyboards/track/{track.pk}/change/"
    page = admin_client.get(url)
    assert f"takes/{track.audio.take_id}/file/" in page.text
    form = page.context["adminform"].form
    values = {field.name: field.value() for field in form if field.value() is not None}
    assert admin_client.post(url, values | {"gain": 0.25}).status_code == 302
    assert Track.objects.get().gain == 0.25


def test_a_pin_moves_with_its_shot_and_is_silent_without_it(issue):
    first, second, third = fill(issue, [10, 20], [30])
    add_track(issue, "Top", offset_frames=3)
    track = add_track(issue, "Bell", shot=third.pk, offset_frames=2)
    edit(Shot, first.pk, {"duration_frames": 15})
    assert placed(issue) == {"Top": 3, "Bell": 37}
    move(Shot, third.pk, after=first.pk)
    duplicate_shot(shot_id=third.pk)
    assert placed(issue)["Bell"] == 17
    for model, record in ((Shot, third), (Scene, second.scene)):
        delete(model, record.pk)
        assert "Bell" not in placed(issue)
        edit(Track, track.pk, {"shot": third.pk, "gain": 2})  # A form sends the pin back as it found it.
        restore(model, record.pk)
        assert placed(issue)["Bell"] == 17


def test_a_pin_stays_over_its_frame_through_a_split_a_merge_and_its_undoing(issue):
    first, second = fill(issue, [10, 20])
    early, late, binned = (add_track(issue, str(n), shot=second.pk, offset_frames=n) for n in (7, 8, 9))
    own = add_track(issue, "12", shot=first.pk, offset_frames=12)
    delete(Track, binned.pk)

    def pins():
        assert placed(issue) == {"7": 17, "8": 18, "12": 12}
        return [Track.objects.get(pk=track.pk).shot_id for track in (early, late, binned, own)]

    third = split_shot(shot_id=second.pk, frame=8)
    assert pins() == [second.pk, third.pk, third.pk, first.pk]
    merge_shot(shot_id=first.pk)
    assert pins() == [first.pk, third.pk, third.pk, first.pk]
    restore_shot(shot_id=second.pk)
    assert pins() == [second.pk, third.pk, third.pk, first.pk]
    assert_the_log_is_whole()
