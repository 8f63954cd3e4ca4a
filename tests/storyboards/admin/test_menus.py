import pytest

from media_jobs.models import Budget
from storyboards.models import Character, Issue, Member, Reference
from storyboards.records.creation import create_series
from tests.forms import admin_url


@pytest.mark.parametrize(
    ("model", "label"),
    [(Budget, "{}"), (Member, "{}"), (Issue, "{}"), (Character, "{}"), (Reference, "{}: its style")],
)
def test_only_series_that_share_a_name_show_their_ids(admin_client, series, model, label):
    twin, other = create_series(name=series.name), create_series(name="Day Ferry")
    page = admin_client.get(admin_url(model, "add")).text
    for each in (series, twin):
        assert f'value="{each.pk}">{label.format("Night Ferry")} ({str(each.pk)[:8]})<' in page
    assert f'value="{other.pk}">{label.format("Day Ferry")}<' in page
