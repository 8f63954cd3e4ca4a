from django.urls import path
from rest_framework.routers import SimpleRouter

from storyboards.api.views import (
    changes,
    exports,
    invitations,
    issues,
    jobs,
    queue,
    refinements,
    scripts,
    series,
    takes,
    targets,
    timelines,
)

router = SimpleRouter(use_regex_path=False)
router.register("series", series.SeriesViewSet, "series")
router.register("seasons", series.SeasonViewSet, "season")
router.register("characters", series.CharacterViewSet, "character")
router.register("places", series.PlaceViewSet, "place")
router.register("members", series.MemberViewSet, "member")
router.register("issues", issues.IssueViewSet, "issue")
router.register("scenes", targets.SceneViewSet, "scene")
router.register("shots", targets.ShotViewSet, "shot")
router.register("pages", targets.PageViewSet, "page")
router.register("panels", targets.PanelViewSet, "panel")
router.register("covers", targets.CoverViewSet, "cover")
router.register("slots", takes.SlotViewSet, "slot")
router.register("takes", takes.TakeViewSet, "take")
router.register("exports", exports.ExportViewSet, "export")
router.register("jobs", jobs.JobViewSet, "job")
router.register("refinements", refinements.RefinementViewSet, "refinement")

app_name = "api"
urlpatterns = [
    path("issues/<str:pk>/script/", scripts.ScriptView.as_view(), name="issue-script"),
    path("scenes/<str:pk>/resolve/", scripts.ResolveSceneView.as_view(), name="scene-resolve"),
    path("shots/<str:pk>/resolve/", scripts.ResolveShotView.as_view(), name="shot-resolve"),
    path("issues/<str:pk>/timeline/", timelines.TimelineView.as_view(), name="issue-timeline"),
    path("issues/<str:pk>/exports/", exports.IssueExportsView.as_view(), name="issue-exports"),
    path("seasons/<str:pk>/exports/", exports.SeasonExportsView.as_view(), name="season-exports"),
    path("issues/<str:pk>/changes/", changes.IssueChangesView.as_view(), name="issue-changes"),
    path("series/<str:pk>/changes/", changes.SeriesChangesView.as_view(), name="series-changes"),
    path("series/<str:pk>/invitations/", invitations.SeriesInvitationsView.as_view(), name="invitations"),
    path("invitations/<str:pk>/", invitations.InvitationView.as_view(), name="invitation"),
    path("members/<str:pk>/password-reset/", invitations.PasswordResetView.as_view(), name="password-reset"),
    path("queue/", queue.QueuesView.as_view(), name="queue"),
    path("queue/jobs/", queue.QueueJobsView.as_view(), name="queue-jobs"),
    *router.urls,
]
