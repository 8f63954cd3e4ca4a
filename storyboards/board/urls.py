from django.urls import path

from storyboards.board import welcome

urlpatterns = [
    path("welcome/<str:token>/", welcome.welcome, name="welcome"),
]
