import io

import pytest

from media_jobs.common.errors import Invalid
from media_jobs.models import Job, Take
from storyboards import limits
from storyboards.importers import read_screenplay
from storyboards.models import Character, Issue, Series, Shot
from storyboards.prompts.speech import spoken
from storyboards.records.audit import audit
from storyboards.rendering.batches import Only
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import SHOT_SPEECH
from storyboards.services import (
    add_comment,
    approve,
    delete,
    edit,
    import_script,
    render_batch,
    repeat_take,
    request_render,
    restore,
    retry_batch,
    upload_take,
)
from tests.jobs import drain, run, slot, stale
from tests.sounds import tone
from tests.storyboards.speech.helpers import character, lines, reading, says, speak_all, voices_in

pytestmark = pytest.mark.usefixtures("scripted")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Wait. (beat) Go.", "Wait. Go."),
        ("No (to Tom (quietly)), never.", "No, never."),
        ("（小声）走吧。", "走吧。"),
        ("One\n(a long\npause)\nTwo ... three.", "One Two ... three."),
        ("Smile :) and go", "Smile :) and go"),
        ("(nods)", ""),
        ("...", ""),
    ],
)
def test_parentheticals_are_not_read(line, said):
    assert spoken(line) == said


def test_a_batch_speaks_the_shots_that_have_words_and_draws_nothing(api, issue, wide, asking):
    says(asking.scene, ("TOM", "(nods)"))
    dry = api.post(f"/api/v1/issues/{issue.pk}/speak/", {"dry_run": True})
    assert (dry.status_code, dry.json()["queued"], Character.objects.count()) == (200, 1, 0)

    answer = api.post(f"/api/v1/issues/{issue.pk}/speak/")
    assert (answer.status_code, answer.json()["queued"], answer.json()["skipped"]) == (202, 1, [])
    assert api.post(f"/api/v1/issues/{issue.pk}/speak/").json()["queued"] == 0
    drain()
    assert list(Job.objects.values_list("kind", "status")) == [("audio", "completed")]

    take = api.get(f"/api/v1/shots/{asking.pk}/").json()["speech"]["take"]
    assert (take["content_type"], take["seconds"]) == ("audio/wav", pytest.approx(0.3))
    assert take["lines"][1] == {"start": 0.1, "end": 0.2}
    for _ in ("made", "kept"):
        assert api.get(take["waveform_url"]).json() == {
            "per_second": 50,
            "peaks": pytest.approx([127] * 15, abs=3),
        }
    assert api.get(take["thumbnail_url"]).status_code == 404
    assert audit() == []


def test_a_picture_batch_never_speaks(api, issue, asking):
    render_batch(issue_id=issue.pk, only=Only.ALL)
    assert set(Job.objects.values_list("kind", flat=True)) == {"image"}
    for route in "render", "finalise":
        assert api.post(f"/api/v1/issues/{issue.pk}/{route}/", {"surface": "shot.speech"}).status_code == 400
    batch = api.post(f"/api/v1/issues/{issue.pk}/speak/", {"surface": "scene.still"}).json()["batch"]
    assert Job.objects.get(batch=batch).kind == "audio"


def test_a_line_with_no_words_keeps_its_place_among_the_times(issue, chase):
    shot = says(chase, ("MARA", "Well?"), ("TOM", "(shrugs)"), ("MARA", "Fine."))
    speak_all(issue)
    assert [(each["start"], each["end"]) for each in reading(shot).lines] == [
        (0, 0.1),
        (0.1, 0.1),
        (0.1, 0.2),
    ]


def test_a_changed_line_or_voice_stales_that_reading_and_nothing_else(issue, asking, answering):
    render_batch(issue_id=issue.pk, only=Only.ALL)
    speak_all(issue)
    assert stale(issue) == set()

    edit(Character, character("MARA").pk, {"voice": "dot"})
    assert stale(issue) == {asking.speech_id}
    assert speak_all(issue).queued == 1
    assert voices_in(asking) == ["dot", "bob", "dot"]

    edit(Shot, answering.pk, {"dialogue": lines(("TOM", "After you."))})
    assert stale(issue) == {answering.speech_id}


def test_what_is_not_heard_stales_no_reading(series, issue, asking, answering):
    speak_all(issue)
    aside = [{"character": "Tom (O.S.)", "line": "You (beat) first.", "manner": "coldly"}]
    edit(Shot, answering.pk, {"dialogue": aside, "description": "Rain.", "duration_frames": 5})
    edit(Character, character("MARA").pk, {"name": "MARA LIND", "description": "Tall."})
    edit(Series, series.pk, {"style": "Ink.", "aspect_ratio": "4:3"})
    edit(Issue, issue.pk, {"frame_rate": "25"})
    delete(Character, character("TOM").pk)
    assert stale(issue) == set()


def test_undoing_an_edit_brings_the_earlier_reading_back_unpaid(issue, answering):
    speak_all(issue)
    first = reading(answering)
    edit(Shot, answering.pk, {"dialogue": lines(("TOM", "After you."))})
    speak_all(issue)
    edit(Shot, answering.pk, {"dialogue": answering.dialogue})
    result = speak_all(issue)
    assert (result.queued, result.reused, reading(answering)) == (0, 1, first)


def test_a_new_draft_speaks_only_what_changed(issue):
    script = "INT. HALL - DAY\n\nMARA\nHello.\n\nEXT. YARD - DAY\n\nTOM\nGoodbye.\n"
    import_script(issue_id=issue.pk, screenplay=read_screenplay(script.encode()))
    assert speak_all(issue).queued == 2
    draft = script.replace("Goodbye.", "Goodbye, then.").replace("MARA\n", "MARA\n(softly)\n")
    import_script(issue_id=issue.pk, screenplay=read_screenplay(draft.encode()))
    assert [Job.objects.get(pk=pk).prompt for pk in speak_all(issue).job_ids] == ["Goodbye, then."]


def test_one_shot_is_spoken_once_for_a_key_and_again_the_same(api, asking):
    path, key = f"/api/v1/shots/{asking.pk}/speak/", {"Idempotency-Key": "once"}
    assert [api.post(path, headers=key).status_code for _ in range(2)] == [202, 202]
    first = run(Job.objects.get()).take
    edit(Character, character("MARA").pk, {"voice": "dot"})
    again = run(repeat_take(take_id=first.pk)).take
    assert (again.model, again.lines) == (first.model, first.lines)


def test_a_failed_reading_leaves_the_last_and_can_be_retried(scripted, issue, answering):
    speak_all(issue)
    first = reading(answering)
    edit(Shot, answering.pk, {"dialogue": lines(("TOM", "[refuse]"))})
    batch = speak_all(issue)
    assert (slot(answering, "speech").job.status, reading(answering)) == ("failed", first)
    edit(Shot, answering.pk, {"dialogue": lines(("ADA", "Wait."))})
    assert retry_batch(batch_id=batch.id).queued == 1
    drain()
    assert voices_in(answering) == ["cat"]


def test_what_cannot_be_spoken_is_refused_with_the_cause(api, issue, wide, asking):
    def refusal(shot, **body):
        return api.post(f"/api/v1/shots/{shot.pk}/speak/", body).json()

    assert refusal(wide)["code"] == "PIPELINE_SHOT_NO_DIALOGUE"
    assert "makes no speech" in refusal(asking, backend="sketch")["error"]
    assert "SHOTLOCK_SPEECH_URL" in refusal(asking, backend="openai")["error"]
    assert "Split it" in refusal(says(wide.scene, ("TOM", "a" * (limits.SPOKEN_LENGTH + 1))))["error"]
    with pytest.raises(Invalid, match="width: This doesn't apply to speech"):
        request_render(SHOT_SPEECH, asking.pk, RenderOptions(width=640))
    edit(Issue, issue.pk, {"storyboard_locked": True})
    assert refusal(asking)["code"] == "PIPELINE_STAGE_LOCKED"
    assert api.post(f"/api/v1/issues/{issue.pk}/speak/").json()["code"] == "PIPELINE_STAGE_LOCKED"
    assert not Job.objects.exists()


def test_a_delete_cancels_the_job_and_a_restore_brings_the_reading_back(issue, asking):
    speak_all(issue)
    first, job = reading(asking), request_render(SHOT_SPEECH, asking.pk)
    delete(Shot, asking.pk)
    assert run(job).status == "canceled"
    restore(Shot, asking.pk)
    assert (reading(asking), stale(issue), audit()) == (first, set(), [])


def test_an_approved_reading_outlasts_retiming_and_batches(api, issue, asking):
    speak_all(issue)
    approve(take_id=reading(asking).pk)
    edit(Shot, asking.pk, {"duration_frames": 7})
    assert speak_all(issue, only=Only.ALL).approved == {asking.pk}
    edit(Shot, asking.pk, {"dialogue": lines(("MARA", "Well?"))})
    assert api.get(f"/api/v1/shots/{asking.pk}/").json()["speech"]["review"] == "outdated"


def test_a_comment_is_never_on_a_reading(owner, asking):
    take = upload_take(slot_id=asking.speech_id, data=io.BytesIO(tone(0.1)))
    comment = add_comment(Shot, asking.pk, by=owner, text="Faster.")
    assert (comment.slot_id, comment.take) == (asking.start_frame_id, None)
    with pytest.raises(Invalid, match="picture or video"):
        add_comment(Shot, asking.pk, by=owner, text="Faster.", take_id=take.pk)
    assert Take.objects.get().comments.count() == 0
