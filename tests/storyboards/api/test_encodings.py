import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from storyboards.models import Panel, Scene

LINE = "Où ça ? À côté."


@pytest.mark.parametrize(
    ("route", "start", "model"),
    [("script", "INT. ROOM - DAY\n\n", Scene), ("comic-script", "PAGE ONE\n\nPanel 1\n", Panel)],
)
def test_an_upload_is_read_in_the_encoding_that_it_names(api, issue, route, start, model):
    def post(encoding):
        body = {"file": SimpleUploadedFile("a.txt", (start + LINE).encode("cp1252")), "encoding": encoding}
        return api.post(f"/api/v1/issues/{issue.pk}/{route}/", body, format="multipart")

    for encoding, cause in [("zlib", "not a text encoding"), ("UTF-8", "byte 0xF9")]:
        response = post(encoding)
        assert (response.status_code, cause in response.text) == (400, True)
    assert not model.objects.exists()
    assert post("Windows-1252").json()["warnings"] == []
    assert model.objects.get().description == LINE
