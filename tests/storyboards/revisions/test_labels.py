"""Nothing that comes back to the board, or follows its scene's number, doubles a label."""

import pytest

from storyboards.models import Scene, Shot
from storyboards.records.deletion import delete, restore
from storyboards.records.ordering import move
from storyboards.records.renumbering import renumber
from tests.jobs import fresh
from tests.storyboards.services.test_scripts import CABIN, DECK, FIRST, QUAY, scenes, shots

pytestmark = pytest.mark.usefixtures("send")


def labels():
    return {
        (index, scene.label): " ".join(shot.label for shot in shots(scene))
        for index, scene in enumerate(scenes())
    }


def numbered(*parts):
    return "".join(text.replace("\n", f" #{number}#\n", 1) for number, text in parts)


@pytest.mark.parametrize("cut_by", ["draft", "hand"])
@pytest.mark.parametrize("restored_by", ["draft", "hand"])
def test_a_scene_that_returns_after_a_renumbering_gets_a_free_label(send, issue, cut_by, restored_by):
    deck = scenes()[1]
    send(QUAY + CABIN) if cut_by == "draft" else delete(Scene, deck.pk)
    renumber(issue_id=issue.pk)
    send(FIRST, matches=f'{{"1": "{deck.pk}"}}') if restored_by == "draft" else restore(Scene, deck.pk)
    assert labels() == {(0, "1"): "1A 1B 1C", (1, "A2"): "A2A A2B", (2, "2"): "2A 2B"}
    assert fresh(deck).revision == deck.revision + 1


def test_a_scene_that_returns_keeps_a_label_that_is_free():
    before, deck = labels(), scenes()[1]
    delete(Scene, deck.pk)
    assert (restore(Scene, deck.pk).revision, labels()) == (deck.revision, before)


@pytest.mark.parametrize("restored_by", ["draft", "hand"])
def test_a_shot_that_returns_after_a_renumbering_gets_a_free_label(send, issue, restored_by):
    rope = Shot.objects.get(label="2A")
    send(FIRST.replace(rope.description, ""))
    renumber(issue_id=issue.pk)
    send(FIRST) if restored_by == "draft" else restore(Shot, rope.pk)
    assert labels()[1, "2"] == "2B 2A"


def test_a_shot_gives_way_even_where_its_scenes_label_is_free(api):
    deck, borrowed = scenes()[1], Shot.objects.get(label="1A")
    delete(Scene, deck.pk)
    api.patch(f"/api/v1/shots/{borrowed.pk}/", {"label": "2A"}, format="json")
    restore(Scene, deck.pk)
    assert labels()[1, "2"] == "2C 2B"


def test_a_number_goes_to_the_drafts_scene_and_not_to_one_that_was_restored_by_hand(send):
    deck = scenes()[1]
    send(numbered((1, QUAY), (2, DECK), (3, CABIN)))
    send(numbered((1, QUAY), (3, CABIN)))
    restore(Scene, deck.pk)
    send(numbered((1, QUAY), (2, CABIN)))
    assert labels() == {(0, "1"): "1A 1B 1C", (1, "A2"): "A2A A2B", (2, "2"): "2A 2B"}


def test_a_shot_that_follows_its_scenes_number_gives_way_to_one_that_was_moved(send):
    move(Shot, Shot.objects.get(label="2A").pk, after=None, into=scenes()[0].pk)
    send(numbered((1, QUAY), (5, DECK), (2, CABIN)))
    assert labels() == {(0, "1"): "2A 1A 1B 1C", (1, "5"): "5B", (2, "2"): "2C 2B"}
