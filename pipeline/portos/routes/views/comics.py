"""Renders of pages and covers."""

from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.backends import get_backend
from media_jobs.common.errors import Invalid
from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import find_page
from pipeline.portos.routes.options import render_options
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.issues import COMIC_PAGES
from pipeline.portos.routes.shapes.items import COVER_KEYS
from pipeline.portos.routes.shapes.series import read_season_shape, read_series, series_shape
from pipeline.portos.routes.views.base import with_stage
from pipeline.portos.routes.views.renders import RenderView, at_present
from storyboards.models import Cover, Issue, Page, Season, Side
from storyboards.prompts.bible import Bible
from storyboards.records.creation import ensure_cover
from storyboards.records.editing import edit
from storyboards.rendering.drafting import draft_job, setup_for
from storyboards.rendering.options import NO_OPTIONS, RenderOptions
from storyboards.rendering.reading import find_issue, find_target
from storyboards.rendering.surfaces import SURFACES

#: How far a page may stray from the one that it takes its look from.
REFERENCE_STRENGTH = 0.8


def _variant(body: Document) -> tuple[str, bool]:
    """Proof or final, and whether it starts from the proof."""
    variant = body.get("target", "proof")
    return variant, variant == "final" and body.get("useProofAsBase", False)


class PageRender(RenderView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.PageRenderBody)
        page = find_page(issue, path, body)
        variant, from_proof = _variant(body)
        choice = body.get("referencePage", "auto")
        if choice == "auto":
            reference = None if from_proof else _automatic_reference(page, variant)
        else:
            reference = None if choice == "none" else _chosen_reference(page, choice)
        start: dict[str, Any] = {"from_proof": from_proof}
        if reference:
            start = {"start_from": _picture(reference), "strength": REFERENCE_STRENGTH}
        answer = self.render(SURFACES[Page.role(variant)], page.pk, body, **start) | {
            "variant": variant,
            "fromProof": from_proof and not reference,
            "fromReference": reference is not None,
            "autoReference": reference is not None and choice == "auto",
            "referencePageIndex": reference and reference.index,
        }
        return at_present(with_stage(issue, COMIC_PAGES, answer), page.pk, pageIndex=page.index)


def _page_at(issue_id: UUID, index: int) -> Page | None:
    page: Page | None = Page.objects.live().filter(issue=issue_id, position=index).first()
    return page


def _picture(page: Page) -> UUID | None:
    """The slot that holds its best render."""
    return next((slot.pk for slot in (page.final, page.proof) if slot.take_id), None)


def _automatic_reference(page: Page, variant: str) -> Page | None:
    """The page before, if it is rendered and in the same scene, and the back end can start from it."""
    previous = _page_at(page.issue_id, page.index - 1)
    if not previous or page.scene_number is None or previous.scene_number != page.scene_number:
        return None
    setup = setup_for(SURFACES[Page.role(variant)], find_issue(page.issue_id).series, NO_OPTIONS)
    is_able = get_backend(setup.options.backend).takes_start_image and setup.has_workflow_for(
        start_image=True
    )
    return previous if is_able and _picture(previous) else None


def _chosen_reference(page: Page, choice: Any) -> Page:
    index = {"prior": page.index - 1, "next": page.index + 1}.get(choice, choice)
    if index == page.index:
        raise Invalid("A page can't be its own reference.", code="PIPELINE_COMIC_REFERENCE_SELF")
    if not (reference := _page_at(page.issue_id, index)):
        raise Invalid(
            f"There is no page at index {index} to refer to.", code="PIPELINE_COMIC_REFERENCE_RANGE"
        )
    if not _picture(reference):
        raise Invalid("The reference page has not been rendered.", code="PIPELINE_COMIC_REFERENCE_MISSING")
    return reference


class CoverRender(RenderView):
    def render_cover(self, book: Issue | Season, side: Side) -> Document:
        body, key = self.sent(bodies.CoverRenderBody), f"{COVER_KEYS[side]}Script"
        variant, from_proof = _variant(body)
        surface = SURFACES[Cover.role(variant)]
        # Adding a cover locks its book, which later renders must not do.
        cover = book.covers.filter(side=side, deleted_at=None).first() or ensure_cover(
            type(book), book.pk, side=side
        )
        if key in body:
            # A dry run first, so that a request which will be refused saves nothing.
            trial = find_target(Cover, cover.pk, slots=False)
            draft_job(
                surface,
                trial,
                Bible(trial.series),
                RenderOptions(**render_options(body), from_proof=from_proof),
            )
            cover = edit(Cover, cover.pk, {"description": body[key]})
        queued = self.render(surface, cover.pk, body, from_proof=from_proof)
        return queued | {"variant": variant, "fromProof": from_proof, key: cover.description}


class IssueCoverRender(CoverRender):
    def post(self, request: Request, side: Side, **path: str) -> Response:
        issue, key = self.issue(), COVER_KEYS[side]
        response = with_stage(issue, COMIC_PAGES, self.render_cover(issue, side))
        response.data[key] = response.data["stage"][key]
        return response


class SeasonCoverRender(CoverRender):
    def post(self, request: Request, side: Side, **path: str) -> Response:
        season = self.season()
        queued = self.render_cover(season, side)
        series = series_shape(read_series(season.series_id))
        return Response(queued | {"season": read_season_shape(season.pk), "series": series})
