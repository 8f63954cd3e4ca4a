import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from media_jobs.audio.decoding import probe
from media_jobs.filestore.purging import Rule, purge
from media_jobs.filestore.waveforms import waveform
from media_jobs.models import Take
from storyboards import limits
from storyboards.models import Character, Shot
from storyboards.rendering.surfaces import SHOT_SPEECH
from storyboards.services import edit, request_render, upload_take
from tests.jobs import run, stale, stored_files
from tests.scripted import mp4, png
from tests.sounds import FORMS, heard, pitch_of, tone
from tests.storyboards.speech.helpers import character, lines, reading, speak_all

pytestmark = pytest.mark.usefixtures("scripted")


def upload(api, slot_id, data):
    body = {"file": SimpleUploadedFile("blob", data)}
    return api.post(f"/api/v1/slots/{slot_id}/takes/", body, format="multipart")


@pytest.mark.parametrize("form", FORMS)
def test_a_reading_in_any_form_becomes_a_wav_with_no_tags(api, asking, form):
    take = upload(api, asking.speech_id, tone(0.5, form, title="Secret")).json()
    assert (take["content_type"], take["lines"]) == ("audio/wav", [])
    assert take["seconds"] == pytest.approx(0.5, abs=0.04)
    data = reading(asking).file.read()
    assert b"Secret" not in data
    assert pitch_of(heard(data)) == pytest.approx(440, abs=3)


def test_a_studio_recording_is_brought_down_to_what_browsers_play(asking):
    take = upload_take(slot_id=asking.speech_id, data=tone(0.1, "wav-24", rate=192_000, layout="5.1"))
    info = probe(io.BytesIO(take.file.read()))
    assert (info.codec, info.rate, info.channels) == ("pcm_s16le", 48_000, 2)


def test_the_wrong_file_is_refused_with_the_cause(api, monkeypatch, asking):
    monkeypatch.setattr(limits, "READING_SECONDS", 60)
    for slot_id, data, cause in [
        (asking.speech_id, png(), "not WAV, MP3"),
        (asking.speech_id, mp4(), "no sound"),
        (asking.speech_id, b"", "empty"),
        (asking.speech_id, tone(62, rate=8000), "limit of 1 minute"),
        (asking.video_id, tone(0.1, "m4a"), "not a playable"),
        (asking.start_frame_id, tone(0.1), "PNG"),
    ]:
        answer = upload(api, slot_id, data)
        assert (answer.status_code, cause in answer.json()["error"]) == (400, True), answer.json()
    assert stored_files() == []


def test_it_stands_until_someone_asks_to_replace_it(issue, asking):
    under_way = request_render(SHOT_SPEECH, asking.pk)
    own = upload_take(slot_id=asking.speech_id, data=tone(0.1))
    assert (run(under_way).status, reading(asking)) == ("completed", own)

    edit(Character, character("MARA").pk, {"voice": "dot"})
    assert stale(issue) == set()
    edit(Shot, asking.pk, {"dialogue": lines(("MARA", "Well?"))})
    assert stale(issue) == {asking.speech_id}
    assert (speak_all(issue).kept, reading(asking)) == ({asking.pk}, own)
    speak_all(issue, replace_chosen=True)
    assert reading(asking).prompt == "Well?"


def test_a_purge_removes_an_old_reading_with_its_waveform(asking):
    old, current = (upload_take(slot_id=asking.speech_id, data=tone(0.1)) for _ in range(2))
    assert len(waveform(old)) == 5
    assert purge(Rule(keep=0)).takes == 1
    assert (list(Take.objects.all()), stored_files()) == ([current], [current.file.name])
