from django.urls import path
from django.views.decorators.gzip import gzip_page

from storyboards.api.guests import files, views

app_name = "guest"
urlpatterns = [
    path("<uuid:link>/", views.DoorView.as_view(), name="door"),
    path("<uuid:link>/pass/", views.PassView.as_view()),
    path("<uuid:link>/version/", gzip_page(views.VersionView.as_view())),
    path("<uuid:link>/feedback/", gzip_page(views.FeedbackView.as_view())),
    path("<uuid:link>/comments/", views.CommentsView.as_view()),
    path("<uuid:link>/comments/<uuid:pk>/", views.CommentView.as_view()),
    path("<uuid:link>/verdicts/", views.VerdictsView.as_view()),
    path("<uuid:link>/takes/<uuid:pk>/thumbnail/", files.ThumbnailView.as_view()),
    path("<uuid:link>/takes/<uuid:pk>/picture/", files.PictureView.as_view()),
    path("<uuid:link>/takes/<uuid:pk>/video/", files.VideoView.as_view()),
    path("<uuid:link>/takes/<uuid:pk>/reading/", files.ReadingView.as_view()),
    path("<uuid:link>/takes/<uuid:pk>/track/", files.TrackView.as_view()),
]
