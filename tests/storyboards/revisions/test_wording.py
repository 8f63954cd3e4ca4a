import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyboards.revisions.wording import Mark, compare

FORMS = {Mark.SAME: "{}", Mark.REMOVED: "[{}]", Mark.ADDED: "<{}>"}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Fog hides the quay.", "Snow hides the quay.", "[Fog]<Snow> hides the quay."),
        ("She tars the hull today.", "She rows the boat today.", "She [tars the hull]<rows the boat> today."),
        ("窓を開けて外を見る", "窓を開けて空を見る", "窓を開けて[外]<空>を見る"),
        ("", "Rain.", "<Rain.>"),
    ],
)
def test_changes_are_marked_by_the_word(before, after, expected):
    assert "".join(FORMS[span.mark].format(span.text) for span in compare(before, after)) == expected


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.text("ab _\n.窓"), st.text("ab _\n.窓"))
def test_the_spans_hold_both_texts_whole(before, after):
    spans = compare(before, after)
    assert "".join(span.text for span in spans if span.mark != Mark.ADDED) == before
    assert "".join(span.text for span in spans if span.mark != Mark.REMOVED) == after
