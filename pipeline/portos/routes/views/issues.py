from rest_framework.request import Request
from rest_framework.response import Response

from pipeline.portos.routes import bodies
from pipeline.portos.routes.lookup import find_page, public_id
from pipeline.portos.routes.parsing import Document
from pipeline.portos.routes.shapes.issues import (
    COMIC_PAGES,
    STORYBOARDS,
    issue_shape,
    read_issue,
    read_issues,
)
from pipeline.portos.routes.shapes.items import page_shape
from pipeline.portos.routes.shapes.slots import timestamp
from pipeline.portos.routes.views.base import PortosView, tagged, with_stage
from pipeline.portos.routes.writes.extraction import extract_pages, extract_scenes
from pipeline.portos.routes.writes.issues import add_issue, patch_issue
from storyboards.accounts import access
from storyboards.importers import read_comic_page
from storyboards.models import Issue, Page
from storyboards.records.deletion import delete
from storyboards.rendering.reading import find_target
from storyboards.revisions.comics import rewrite_page

PAGE_SIZE = 1000


class IssueList(PortosView):
    def get(self, request: Request, **path: str) -> Response:
        rows = Issue.objects.live().filter(series=self.series().pk).order_by("number", "created_at", "pk")
        query = self.asked(bodies.IssueQuery)
        offset, limit = query.get("offset", 0), query.get("limit", PAGE_SIZE)
        items = [_without_history(issue_shape(whole)) for whole in read_issues(rows[offset : offset + limit])]
        if not query:
            return Response(items)
        return Response({"items": items, "total": rows.count(), "offset": offset, "limit": limit})

    def post(self, request: Request, **path: str) -> Response:
        whole = read_issue(add_issue(self.series().pk, self.sent(later=bodies.NewIssueBody)))
        return tagged(issue_shape(whole), whole.tag, 201)


def _without_history(issue: Document) -> Document:
    stages = issue["stages"].items()
    return issue | {
        "stages": {
            name: stage | {"runHistory": []} if isinstance(stage, dict) else stage for name, stage in stages
        }
    }


class RecentIssues(PortosView):
    def get(self, request: Request) -> Response:
        rows = access.visible(self.user, Issue.objects.live().select_related("series").defer(*Issue.bulky))
        limit = self.asked(bodies.RecentQuery).get("limit", 10)
        return Response(
            [
                {
                    "id": public_id(issue),
                    "title": issue.title,
                    "number": issue.number,
                    "seriesId": public_id(issue.series),
                    "seriesName": issue.series.name,
                    "updatedAt": timestamp(issue.updated_at),
                }
                for issue in rows.order_by("-updated_at")[:limit]
            ]
        )


class IssueDetail(PortosView):
    def get(self, request: Request, **path: str) -> Response:
        whole = read_issue(self.issue().pk)
        return tagged(issue_shape(whole), whole.tag)

    def patch(self, request: Request, **path: str) -> Response:
        whole = patch_issue(self.issue().pk, self.sent(later=bodies.IssueBody), if_match=self.if_match)
        return tagged(issue_shape(whole), whole.tag)

    def delete(self, request: Request, **path: str) -> Response:
        issue = self.issue()
        delete(Issue, issue.pk)
        return Response({"id": public_id(issue)})


class ExtractScenes(PortosView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.Extraction)
        report = extract_scenes(issue.pk, source=body.get("from", "teleplay"), force=body.get("force", False))
        return with_stage(issue, STORYBOARDS, report)


class ExtractPages(PortosView):
    def post(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.Extraction)
        return with_stage(issue, COMIC_PAGES, extract_pages(issue.pk, force=body.get("force", False)))


class PageText(PortosView):
    def patch(self, request: Request, **path: str) -> Response:
        issue, body = self.issue(), self.sent(bodies.PageTextBody)
        page = rewrite_page(page_id=find_page(issue, path, body).pk, written=read_comic_page(body["rawText"]))
        return with_stage(
            issue, COMIC_PAGES, {"page": page_shape(find_target(Page, page.pk, deleted_too=True))}
        )
