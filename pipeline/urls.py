from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from pipeline.web import errors
from pipeline.web.metrics import MetricsView

urlpatterns = [
    path("metrics", MetricsView.as_view(), name="metrics"),
    path("admin/", admin.site.urls),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
    path("api/v1/", include("storyboards.api.urls")),
    path("api/guest/", include("storyboards.api.guests.urls")),
    path("", include("pipeline.portos.routes.urls")),
    path("", include("storyboards.board.urls")),
]

handler404 = errors.not_found
handler500 = errors.server_error
