"""Drafts that change much of a scene, or only how it is read, keep the board."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from storyboards.models import Scene, Shot
from tests.shared import shared_file


@pytest.fixture
def ids_after(api, issue):
    def post(data, model):
        file = SimpleUploadedFile("draft.txt", data)
        answer = api.post(f"/api/v1/issues/{issue.pk}/script/", {"file": file}, format="multipart")
        assert answer.status_code < 300
        return set(model.objects.live().values_list("pk", flat=True))

    return post


@pytest.mark.parametrize(("name", "added"), [("rewritten-opening", 0), ("filled-stub", 1)])
def test_a_rewritten_scene_keeps_its_id(ids_after, name, added):
    first, second = (shared_file(f"cases/revision-{name}.{n}.fountain").read_bytes() for n in (1, 2))
    before, after = ids_after(first, Scene), ids_after(second, Scene)
    assert (before <= after, len(after - before)) == (True, added)


def test_a_heading_that_was_once_action_takes_its_shots_along(ids_after):
    text = (
        "INT. MILL - DAY\n\nAda oils the great wheel of the mill.\n\n{}2 - WEIR - EXT/DAY\n\n"
        "Water falls.\n\nA heron stands in the shallows and waits for a fish.\n"
    )
    ids_after(text.format("!").encode(), Shot)
    kept = set(Shot.objects.filter(description__regex="^(Ada|A heron)").values_list("pk", flat=True))
    assert len(kept) == 2
    assert kept <= ids_after(text.format("").encode(), Shot)
