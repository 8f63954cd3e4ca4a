from django.urls import path
from rest_framework.routers import SimpleRouter

from storyboards.api.views import (
    batches,
    changes,
    comments,
    events,
    exports,
    invitations,
    issues,  # noqa: F401
    jobs,
    links,
    logos,
    news,
    presets,
    queue,
    refinements,
    reviews,
    scripts,
    selections,
    series,
    servers,
    spend,
    takes,
    targets,  # noqa: F401
    timelines,
    timing,
    tracks,
    users,
    versions,
    voices,
    webhooks,
)
from storyboards.api.views.base import RecordViewSet
from storyboards.models import Verdict

router = SimpleRouter(use_regex_path=False)
# Importing a view set is enough to give its kind of record the routes.
for model, viewset in RecordViewSet.by_model.items():
    router.register(str(model._meta.verbose_name_plural), viewset, model._meta.model_name)
router.register("members", series.MemberViewSet, "member")
router.register("presets", presets.PresetViewSet, "preset")
router.register("slots", takes.SlotViewSet, "slot")
router.register("takes", takes.TakeViewSet, "take")
router.register("exports", exports.ExportViewSet, "export")
router.register("versions", versions.VersionViewSet, "version")
router.register("jobs", jobs.JobViewSet, "job")
router.register("batches", batches.BatchViewSet, "batch")
router.register("comments", comments.CommentViewSet, "comment")
router.register("servers", servers.ServerViewSet, "server")
router.register("refinements", refinements.RefinementViewSet, "refinement")
router.register("webhooks", webhooks.WebhookViewSet, "webhook")
router.register("deliveries", webhooks.DeliveryViewSet, "delivery")
router.register("prices", spend.DefaultPriceViewSet, "price")

app_name = "api"
urlpatterns = [
    path("issues/<str:pk>/script/", scripts.ScriptView.as_view(), name="issue-script"),
    path("issues/<str:pk>/script-kind/", scripts.ScriptKindView.as_view(), name="issue-script-kind"),
    path("scenes/<str:pk>/resolve/", scripts.ResolveSceneView.as_view(), name="scene-resolve"),
    path("shots/<str:pk>/resolve/", scripts.ResolveShotView.as_view(), name="shot-resolve"),
    path("issues/<str:pk>/shots/edit/", selections.EditShotsView.as_view(), name="shots-edit"),
    path("issues/<str:pk>/shots/move/", selections.MoveShotsView.as_view(), name="shots-move"),
    path("issues/<str:pk>/shots/delete/", selections.DeleteShotsView.as_view(), name="shots-delete"),
    path("issues/<str:pk>/shots/restore/", selections.RestoreShotsView.as_view(), name="shots-restore"),
    path("issues/<str:pk>/shots/lengths/", timing.LengthsView.as_view(), name="shots-lengths"),
    path("issues/<str:pk>/fit/", timing.FitView.as_view(), name="issue-fit"),
    path("issues/<str:pk>/timeline/", timelines.TimelineView.as_view(), name="issue-timeline"),
    path("issues/<str:pk>/tracks/", tracks.IssueTracksView.as_view(), name="issue-tracks"),
    path("issues/<str:pk>/versions/", versions.IssueVersionsView.as_view(), name="issue-versions"),
    path("versions/<str:pk>/links/", links.VersionLinksView.as_view(), name="version-links"),
    path("links/<str:pk>/", links.LinkView.as_view(), name="link"),
    path("issues/<str:pk>/exports/", exports.IssueExportsView.as_view(), name="issue-exports"),
    path("seasons/<str:pk>/exports/", exports.SeasonExportsView.as_view(), name="season-exports"),
    path("issues/<str:pk>/changes/", changes.IssueChangesView.as_view(), name="issue-changes"),
    path("series/<str:pk>/changes/", changes.SeriesChangesView.as_view(), name="series-changes"),
    path("issues/<str:pk>/comments/", comments.IssueCommentsView.as_view(), name="issue-comments"),
    path("issues/<str:pk>/events/", events.IssueEventsView.as_view(), name="issue-events"),
    path("issues/<str:pk>/activity/", events.IssueActivityView.as_view(), name="issue-activity"),
    path("series/<str:pk>/events/", events.SeriesEventsView.as_view(), name="series-events"),
    path("series/<str:pk>/logo/", logos.LogoView.as_view(), name="series-logo"),
    path("series/<str:pk>/invitations/", invitations.SeriesInvitationsView.as_view(), name="invitations"),
    path("invitations/<str:pk>/", invitations.InvitationView.as_view(), name="invitation"),
    path("members/<str:pk>/password-reset/", invitations.PasswordResetView.as_view(), name="password-reset"),
    *(
        path(f"{kind}s/<str:pk>/{name}/", view.as_view(verdict=verdict), name=f"{kind}-{name}")
        for kind, view in (("take", reviews.TakeVerdictView), ("scene", reviews.SceneVerdictView))
        for name, verdict in (("approve", Verdict.APPROVED), ("retake", Verdict.RETAKE))
    ),
    path("slots/<str:pk>/reviews/", reviews.SlotReviewsView.as_view(), name="slot-reviews"),
    path("series/<str:pk>/spend/", spend.SeriesSpendView.as_view(), name="series-spend"),
    path("series/<str:pk>/spend/report/", spend.SeriesReportView.as_view(), name="series-report"),
    path("series/<str:pk>/spend/ledger/", spend.SeriesLedgerView.as_view(), name="series-ledger"),
    path("spend/", spend.SpendView.as_view(), name="spend"),
    path("spend/report/", spend.ReportView.as_view(), name="report"),
    path("spend/ledger/", spend.LedgerView.as_view(), name="ledger"),
    path("news/", news.NewsView.as_view(), name="news"),
    path("news/seen/", news.SeenView.as_view(), name="news-seen"),
    path("queue/", queue.QueuesView.as_view(), name="queue"),
    path("queue/jobs/", queue.QueueJobsView.as_view(), name="queue-jobs"),
    path("voices/", voices.VoicesView.as_view(), name="voices"),
    path("users/", users.UsersView.as_view(), name="users"),
    path("users/<str:pk>/", users.UserView.as_view(), name="user"),
    path("servers/", servers.ServersView.as_view(), name="servers"),
    *router.urls,
]
