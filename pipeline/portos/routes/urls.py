from django.urls import URLPattern, URLResolver, include, path, re_path

from pipeline.portos.routes.views import (
    base,
    books,
    comics,
    files,
    issues,
    jobs,
    refinements,
    renders,
    series,
)
from storyboards.models import Side

_COVERS = {"cover/render": {"side": Side.FRONT}, "back-cover/render": {"side": Side.BACK}}

_storyboards = [
    path("extract-scenes", issues.ExtractScenes.as_view()),
    path("scenes/<scene>/video", renders.SceneVideo.as_view()),
    path("scenes/<scene>/shots/<shot>/render", renders.ShotRender.as_view()),
    path("scenes/<scene>/refine-prompt", refinements.RefineScene.as_view()),
    path("scenes/<scene>/image-prompts", refinements.ScenePrompts.as_view()),
    path("visual", renders.Still.as_view(), {"stage": "storyboards"}),
]

_comic_pages = [
    path("extract-pages", issues.ExtractPages.as_view()),
    path("pages/<page>", issues.PageText.as_view()),
    path("pages/<page>/render", comics.PageRender.as_view()),
    path("pages/<page>/panels/<panel>/refine-prompt", refinements.RefinePanel.as_view()),
    path("pages/<page>/panels/<panel>/image-prompts", refinements.PanelPrompts.as_view()),
    path("visual", renders.Still.as_view(), {"stage": "comicPages"}),
    *(path(route, comics.IssueCoverRender.as_view(), side) for route, side in _COVERS.items()),
]

_pipeline: list[URLPattern | URLResolver] = [
    path("series", series.SeriesList.as_view()),
    path("series/<series>", series.SeriesDetail.as_view()),
    path("series/<series>/issues", issues.IssueList.as_view()),
    path("series/<series>/seasons", series.SeasonList.as_view()),
    path("series/<series>/seasons/<season>", series.SeasonDetail.as_view()),
    *(
        path(f"series/<series>/seasons/<season>/{route}", comics.SeasonCoverRender.as_view(), side)
        for route, side in _COVERS.items()
    ),
    path("series/<series>/seasons/<season>/volume.pdf", books.VolumePdf.as_view()),
    path("issues/recent", issues.RecentIssues.as_view()),
    path("issues/<issue>", issues.IssueDetail.as_view()),
    path("issues/<issue>/comic.pdf", books.ComicPdf.as_view()),
    path("issues/<issue>/stages/storyboards/", include(_storyboards)),
    path("issues/<issue>/stages/comicPages/", include(_comic_pages)),
]

urlpatterns = [
    path("api/pipeline/", include(_pipeline)),
    path("api/media-jobs", jobs.JobList.as_view()),
    path("api/media-jobs/cancel-queued", jobs.CancelQueued.as_view()),
    path("api/media-jobs/<job>", jobs.JobDetail.as_view()),
    path("api/media-jobs/<job>/cancel", jobs.CancelJob.as_view()),
    path("api/media-jobs/<job>/retry", jobs.RetryJob.as_view()),
    re_path(r"^data/(?P<folder>images|videos|video-thumbnails)/(?P<name>[^/]+)$", files.File.as_view()),
    re_path(r"^(?:api/(?:pipeline|media-jobs|image-gen|video-gen)|data)/", base.LeftOut.as_view()),
]
