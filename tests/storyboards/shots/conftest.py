import pytest

from storyboards.importers import read_screenplay
from storyboards.revisions.scripts import import_script


@pytest.fixture
def draft(issue):
    """Imports a script's text, and returns the report."""
    return lambda text, **options: import_script(
        issue_id=issue.pk, screenplay=read_screenplay(text.encode()), **options
    )
