import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.storyboards.services.test_scripts import FIRST


@pytest.fixture
def send(api, issue):
    """Posts a draft to an issue that has the first one: the quay, the deck and the cabin."""

    def post(text, **fields):
        file = SimpleUploadedFile("draft.txt", text.encode())
        return api.post(f"/api/v1/issues/{issue.pk}/script/", {"file": file, **fields}, format="multipart")

    post(FIRST)
    return post
