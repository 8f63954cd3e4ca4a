import pytest


@pytest.fixture
def invitation(api, series):
    """`invitation("editor")` gives a new link from the owner."""
    return lambda role="editor": api.post(f"/api/v1/series/{series.pk}/invitations/", {"role": role}).json()[
        "url"
    ]
