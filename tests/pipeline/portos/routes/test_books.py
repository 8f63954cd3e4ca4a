import re
from statistics import mode
from urllib.parse import unquote

from storyboards.models import Panel
from storyboards.records.creation import create_season
from storyboards.records.editing import edit
from tests.jobs import drain
from tests.pipeline.portos.routes.script import ok, refused


def pdf(response):
    """Its number of pages, and their size in points."""
    assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
    data = b"".join(response.streaming_content)
    width, height = mode(re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", data))
    return len(re.findall(rb"/Type /Page\b", data)), round(float(width)), round(float(height))


def test_an_issue_is_a_pdf_once_something_is_rendered(script, pages, api):
    url = f"{script.url}/comic.pdf"
    assert refused(api.get(url)) == (409, "PIPELINE_COMIC_PDF_NO_PAGES")
    for route in ("pages/0/render", "cover/render", "back-cover/render"):
        script.render(route)
    answer = api.get(url, headers={"Accept": "application/pdf"})
    assert answer["Content-Disposition"] == 'attachment; filename="Night Ferry - The Crossing.pdf"'
    assert pdf(answer) == (4, 612, 792)
    assert pdf(api.get(f"{url}?size=a4&backCover=skip")) == (3, 595, 842)


def test_a_volume_needs_its_cover_and_a_rendered_issue(script, pages, series, api):
    season = create_season(series_id=series.pk)
    url = f"/api/pipeline/series/{series.pk}/seasons/{season.pk}"
    assert refused(api.get(f"{url}/volume.pdf")) == (409, "PIPELINE_VOLUME_PDF_NO_COVER")
    ok(api.patch(script.url, {"seasonId": str(season.pk)}))
    ok(api.post(f"{url}/cover/render"))
    drain()
    assert refused(api.get(f"{url}/volume.pdf")) == (409, "PIPELINE_VOLUME_PDF_NO_RENDERED_ISSUES")
    script.render("pages/0/render")
    assert pdf(api.get(f"{url}/volume.pdf")) == (3, 612, 792)


def test_a_pdf_names_its_stale_pages_in_a_header(script, pages, api, monkeypatch):
    def warnings():
        answer = api.get(f"{script.url}/comic.pdf")
        pdf(answer)
        return [unquote(text) for text in answer["Shotlock-Warnings"].split(", ")]

    script.render("pages/0/render")
    assert not any("stale" in text for text in warnings())
    edit(Panel, Panel.objects.filter(page__position=0)[0].pk, {"caption": "Years later."})
    assert "The proof is stale, and may have old lettering or art: Page 1." in (told := warnings())
    monkeypatch.setattr("pipeline.portos.routes.views.books._WARNING_BYTES", 10)
    assert warnings() == [f"+{len(told)}"]
