from django.core.files.uploadedfile import SimpleUploadedFile

from storyboards.models import Shot
from tests.storyboards.importers.documents.scripts import SCRIPT, as_fountain, as_pdf, as_word


def test_a_draft_in_another_format_keeps_the_board(api, issue):
    def post(data, route="script"):
        body = {"file": SimpleUploadedFile("draft", data)}
        return api.post(f"/api/v1/issues/{issue.pk}/{route}/", body, format="multipart").json()

    assert post(as_word(SCRIPT), "script-kind") == {"kind": "screenplay"}
    assert post(as_word(SCRIPT))["added"] == 2
    shots = set(Shot.objects.values_list("pk", "revision"))

    report = post(as_pdf(SCRIPT, production=True))
    assert report["unchanged"] == 2
    assert {warning["place"] for warning in report["warnings"]} == {"page 1"}
    assert post(as_fountain(SCRIPT))["unchanged"] == 2
    assert set(Shot.objects.values_list("pk", "revision")) == shots
