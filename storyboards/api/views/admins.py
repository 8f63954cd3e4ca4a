"""The base of routes that only admins may use."""

from typing import Any

from rest_framework.request import Request

from storyboards.accounts.access import Forbidden
from storyboards.api.views.base import View


class AdminView(View):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not self.user.is_superuser:
            raise Forbidden("Only an admin may do that.")
