from django.contrib.auth.views import LogoutView
from django.urls import path

from storyboards.board import account, guest, links, pages, spend
from storyboards.board.policy import guarded

urlpatterns = [
    path("", guarded(pages.home), name="home"),
    *(
        path(f"series/<uuid:pk>/{tab}/", guarded(pages.series), {"tab": tab}, name=f"series-{tab}")
        for tab in pages.SERIES_TABS
    ),
    path("issues/<uuid:pk>/", guarded(pages.issue), name="storyboard"),
    path("issues/<uuid:pk>/comic/", guarded(pages.issue), {"tab": "comic"}, name="comic"),
    *(
        path(f"versions/<uuid:pk>/{end}", guarded(pages.version), {"tab": tab}, name=f"version-{tab}")
        for tab, end in pages.VERSION_TABS.items()
    ),
    path("queue/", guarded(pages.queue), name="queue"),
    path("spend/", guarded(spend.spend), name="spend"),
    path("series/<uuid:pk>/spend/", guarded(spend.spend), name="series-spend"),
    path("account/", guarded(account.account), name="account"),
    path("sign-in/", guarded(account.SignInView.as_view()), name="sign-in"),
    path("sign-out/", guarded(LogoutView.as_view(next_page="sign-in")), name="sign-out"),
    path("guest/<uuid:link>/", guarded(guest.page, blobs=True), name="guest"),
    path("guest/<uuid:link>/<path:token>", guarded(guest.escaped)),
    path("welcome/<str:token>/", guarded(links.welcome), name="welcome"),
    path("join/<str:token>/", guarded(links.join), name="join"),
    path("reset/<str:token>/", guarded(links.reset), name="reset"),
]
