import io
from pathlib import Path

import pytest

from media_jobs.audio.decoding import probe
from media_jobs.backends.base import BackendError, BackendUnavailable
from media_jobs.backends.speech import OpenAISpeechBackend, PiperBackend
from media_jobs.backends.speech.base import pieces
from media_jobs.monitoring.causes import Cause, cause_of
from tests.generators.openai import failure
from tests.generators.orders import speech_order
from tests.media_jobs.backends.control import FakeControl
from tests.sounds import heard, pitch_of, tone

TWO_LINES = speech_order(("alloy", "Where is the light?"), ("onyx", "It will be there."))


@pytest.fixture
def remote(openai_server):
    return OpenAISpeechBackend(url=openai_server.url, key="a-secret-key", model="reader")


@pytest.fixture
def piper(tiny_voices):
    return PiperBackend(folder=tiny_voices)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One. Two, three four.", ["One. ", "Two, ", "three four."]),
        ("走吧。" * 5, ["走吧。" * 4, "走吧。"]),
        ("a" * 13, ["a" * 12, "a"]),
        ("", []),
    ],
)
def test_a_long_line_is_cut_at_its_best_breaks(text, expected):
    assert list(pieces(text, 12)) == expected


def test_each_line_is_one_request(remote, openai_server):
    result = remote.render(TWO_LINES, FakeControl())
    first, second = openai_server.sent("POST", "/v1/audio/speech")
    assert first.json == {
        "model": "reader",
        "input": "Where is the light?",
        "voice": "alloy",
        "response_format": "wav",
    }
    assert second.headers["Authorization"] == "Bearer a-secret-key"
    assert (result.model, result.lines) == ("reader", ((0, 0.19), (0.49, 0.66)))


def test_a_line_past_the_route_s_limit_is_sent_whole_in_parts(remote, openai_server):
    text = "A sentence. " * 400
    assert len(remote.render(speech_order(("alloy", text)), FakeControl()).lines) == 1
    assert "".join(request.json["input"] for request in openai_server.requests) == text


def test_a_server_may_answer_in_another_form_and_rate(remote, openai_server):
    openai_server.answers += [(200, tone(1, "mp3", rate=44_100, layout="stereo"))]
    assert remote.render(TWO_LINES, FakeControl()).lines[0] == (0, pytest.approx(1, abs=0.01))


def test_the_next_attempt_asks_only_for_the_lines_that_are_left(remote, openai_server):
    openai_server.answers += [(200, tone(1)), failure(429)]
    with pytest.raises(BackendUnavailable):
        remote.render(TWO_LINES, control := FakeControl())
    assert remote.render(TWO_LINES, control).lines[0] == (0, 1)
    assert [request.json["voice"] for request in openai_server.requests] == ["alloy", "onyx", "onyx"]


@pytest.mark.parametrize("body", [b"", b"<html>Hello</html>", {"ok": True}])
def test_an_answer_that_is_not_audio_fails_in_passing(remote, openai_server, body):
    openai_server.answers += [(200, body)]
    with pytest.raises(BackendError, match="line 1 is unusable") as raised:
        remote.render(TWO_LINES, FakeControl())
    assert (raised.value.permanent, cause_of(str(raised.value))) == (False, Cause.BAD_RESULT)


def test_a_voice_that_the_server_lacks_is_named(remote):
    with pytest.raises(BackendError, match="no voice called dot") as raised:
        remote.render(speech_order(("dot", "Hello.")), FakeControl())
    assert (raised.value.permanent, cause_of(str(raised.value))) == (True, Cause.VOICE)


def test_piper_picks_a_speaker_by_name_or_number(piper):
    def pitch(voice):
        return pitch_of(heard(piper.render(speech_order((voice, "Hello there, you")), FakeControl()).data))

    assert list(map(pitch, ["choir", "choir:tenor", "choir:1"])) == pytest.approx([200, 400, 400], abs=6)
    with pytest.raises(BackendError, match=r"no speaker 'alto'\. Its speakers are 0 to 1"):
        pitch("choir:alto")


def test_piper_reads_brackets_as_text(piper):
    plain, bracketed = (
        piper.render(speech_order(("alloy", text)), FakeControl()).lines
        for text in ("Quay 44", "[[Quay 44]]")
    )
    assert plain == bracketed


def test_piper_takes_no_path_as_a_voice(piper, tiny_voices):
    for voice in (str(Path(tiny_voices, "alloy")), "../alloy", "en_US-../x-low", "nova"):
        assert "no voice called" in piper.refusal(speech_order((voice, "Hello.")))


def test_piper_names_a_folder_with_no_voice_and_a_damaged_one(tiny_voices, tmp_path):
    assert "holds no voice" in PiperBackend(folder=tmp_path).diagnose()[0].message
    (tmp_path / "half.onnx").write_bytes(b"\x08")
    (tmp_path / "half.onnx.json").write_bytes((tiny_voices / "alloy.onnx.json").read_bytes())
    with pytest.raises(BackendError, match="voice half can't be loaded"):
        PiperBackend(folder=tmp_path).render(speech_order(("half", "Hello.")), FakeControl())


def test_without_the_extra_piper_says_so(monkeypatch):
    monkeypatch.setattr("media_jobs.backends.speech.piper.find_spec", lambda name: None)
    assert "`piper` extra" in PiperBackend().refusal(TWO_LINES)
    assert "SHOTLOCK_SPEECH_BACKEND=piper ./run serve" in PiperBackend().refusal(TWO_LINES)
    assert "pip install" in PiperBackend().diagnose()[0].remedy


@pytest.mark.slow
def test_piper_downloads_a_voice_by_name():
    pytest.importorskip("piper")
    try:
        result = PiperBackend().render(
            speech_order(("en_US-john-medium", "Where is the light?")), FakeControl()
        )
    except BackendError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip(str(error))
    assert 0.5 < probe(io.BytesIO(result.data)).seconds < 3
    assert heard(result.data).max() == pytest.approx(0.6, abs=0.25)
