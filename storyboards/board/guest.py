"""A guest's page. It is the same shell for every link, and says nothing until its script has been let in."""

import re
from functools import cache
from pathlib import Path
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt, ensure_csrf_cookie
from django.views.decorators.http import require_safe

from storyboards.guests.links import address_of

_STATIC = Path(__file__).parents[1] / "static"
_IMPORT = re.compile(r'\bfrom "(\.[^"]+)";')


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest, link: UUID) -> HttpResponse:
    context = {"api": reverse("guest:door", args=[link]), "modules": _modules()}
    response = render(request, "guest/page.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


@csrf_exempt  # It changes nothing, and a refusal would log the path.
def escaped(request: HttpRequest, link: UUID, token: str) -> HttpResponse:
    """Some mail programs turn a link's # into %23. As a 404, the token would go into the log."""
    return redirect(address_of(link, token.removeprefix("#")))


@cache
def _modules() -> list[str]:
    """The page's script and all that it imports, so that a browser can fetch them at once."""
    found = [(_STATIC / "guest/js/page.js").resolve()]
    for module in found:
        imported = ((module.parent / name).resolve() for name in _IMPORT.findall(module.read_text("utf-8")))
        found.extend(each for each in dict.fromkeys(imported) if each not in found)
    return [module.relative_to(_STATIC.resolve()).as_posix() for module in found]
