"""Renders that start from a named take, and finals."""

import pytest

from media_jobs.common.errors import Invalid
from media_jobs.filestore.purging import Rule, purge
from media_jobs.models import Take
from storyboards import services
from storyboards.feed.staleness import staleness
from storyboards.models import Shot
from storyboards.rendering.surfaces import SCENE_VIDEO
from tests.jobs import run, slot, stale
from tests.scripted import png, prompt_in
from tests.storyboards.presets.test_deciding import render

pytestmark = pytest.mark.usefixtures("scripted")


def draw(shot, text="a drawing"):
    return services.upload_take(slot_id=shot.start_frame_id, data=png(text))


def source_of(take):
    return prompt_in(take.file.read()).partition(" FROM ")[2]


def test_a_source_in_the_same_slot_never_stales_its_result(api, issue, wide):
    drawing = draw(wide)
    answer = api.post(f"/api/v1/slots/{wide.start_frame_id}/render/", {"start_take": str(drawing.pk)})
    assert answer.status_code == 202
    take = run(slot(wide, "start_frame").job).take
    assert (source_of(take), take.start_take) == ("a drawing", drawing.pk)
    assert not slot(wide, "start_frame").chosen
    assert not stale(issue)
    assert source_of(run(services.repeat_take(take_id=take.pk)).take) == "a drawing"
    assert not stale(issue)


def test_a_source_in_another_slot_is_followed_only_if_it_was_current_at_the_landing(
    series, issue, wide, rooftop
):
    gulls = services.create_shot(scene_id=rooftop.pk, description="Gulls.")
    first = draw(wide, "first")
    run(render(gulls, start_take=first.pk))
    assert not stale(issue)
    job = render(gulls, start_take=first.pk)
    draw(wide, "second")
    assert stale(issue) == {gulls.start_frame_id}
    assert staleness(series_id=series.pk, issue_id=issue.pk, touched=[wide.pk])[str(gulls.start_frame_id)]

    assert source_of(run(job).take) == "first"
    draw(wide, "third")
    assert not stale(issue)


def test_purge_keeps_a_start_take_until_its_job_has_ended(wide, close):
    old = draw(wide, "old")
    draw(wide)
    job = render(close, start_take=old.pk)
    assert purge(Rule(keep=1)).in_use == 1
    take = run(job).take
    assert source_of(take) == "old"
    purge(Rule(keep=1))
    assert not Take.objects.filter(pk=old.pk).exists()
    with pytest.raises(Invalid, match="has been purged"):
        services.repeat_take(take_id=take.pk)


def test_a_start_take_is_a_picture_of_the_same_series_for_a_back_end_that_takes_one(chase, wide, settings):
    other = services.create_issue(series_id=services.create_series(name="Other").pk, title="One")
    foreign = draw(services.create_shot(scene_id=services.create_scene(issue_id=other.pk).pk))
    with pytest.raises(Invalid, match="This series has no such take"):
        render(wide, start_take=foreign.pk)
    with pytest.raises(Invalid, match="only start from a picture"):
        render(wide, start_take=run(render(chase, SCENE_VIDEO)).take.pk)
    entry = {"BACKEND": "media_jobs.backends.openai.OpenAIBackend"}
    settings.SHOTLOCK_BACKENDS = settings.SHOTLOCK_BACKENDS | {"plain": entry}
    with pytest.raises(Invalid, match="plain back end can't start from an image"):
        render(wide, start_take=draw(wide).pk, backend="plain")


def test_a_final_replaces_its_source_and_counts_as_chosen(api, issue, wide, fine):
    drawing = draw(wide)
    job = run(render(wide, final=True))
    assert (job.preset, job.payload["strength"], source_of(job.take)) == (fine, 0.35, "a drawing")
    shown = api.get(f"/api/v1/shots/{wide.pk}/").json()["start_frame"]
    assert (shown["chosen"], shown["stale"], shown["take"]["final"]) == (True, False, True)
    assert shown["take"]["start_take"] == str(drawing.pk)
    assert source_of(run(services.retry_job(job_id=job.pk)).take) == "a drawing"


def test_a_final_leaves_a_later_pick_current(wide, fine):
    first, _ = draw(wide, "first"), draw(wide, "second")
    job = render(wide, final=True)
    services.pick_take(take_id=first.pk)
    assert run(job).take.final
    assert slot(wide, "start_frame").take == first


def test_a_final_of_a_stale_take_is_stale_under_either_text(issue, wide, fine):
    draw(wide)
    services.edit(Shot, wide.pk, {"description": "They stop."})
    run(render(wide, final=True))
    assert stale(issue) == {wide.start_frame_id}
    services.edit(Shot, wide.pk, {"description": wide.description})
    assert stale(issue) == {wide.start_frame_id}


def test_finalising_a_chain_stales_nothing_and_keeps_its_link(issue, wide, close, fine):
    services.edit(Shot, close.pk, {"continues": wide.pk})
    for shot, final in ((wide, False), (close, False), (wide, True), (close, True)):
        run(render(shot, final=final))
        assert not stale(issue)
    draw(wide)
    assert stale(issue) == {close.start_frame_id}


def test_a_final_needs_a_preset_and_a_picture_of_its_own(wide, close, request):
    drawing = draw(wide)
    with pytest.raises(Invalid, match="no final preset"):
        render(wide, final=True)
    request.getfixturevalue("fine")
    with pytest.raises(Invalid, match="no picture to finalise"):
        render(close, final=True)
    with pytest.raises(Invalid, match="of its own shot"):
        render(close, final=True, start_take=drawing.pk)
