"""Two neighbouring targets on each surface, and the routes that render them."""

import pytest

from storyboards.models import Character, Cover, Issue, Item, Page, Panel, Reference, Scene, Season, Shot
from storyboards.records import creation
from storyboards.records.references import create_reference
from storyboards.rendering import renders
from storyboards.rendering.surfaces import SURFACES
from tests.races.threads import elsewhere

every_surface = pytest.mark.parametrize("surface", SURFACES.values(), ids=SURFACES)


def surfaces_of_lists(*, but=()):
    ordered = {role: s for role, s in SURFACES.items() if issubclass(s.model, Item) and role not in but}
    return pytest.mark.parametrize("surface", ordered.values(), ids=ordered)


def neighbours(surface, issue):
    """Their descriptions, and so their prompts, hold "Alpha" and "Bravo"."""
    scene = surface.model is Shot and creation.create_scene(issue_id=issue.pk)
    page = surface.model is Panel and creation.create_page(issue_id=issue.pk)
    books = iter([(Issue, issue.pk), (Season, creation.create_season(series_id=issue.series_id).pk)])

    def page_of(text):
        page = creation.create_page(issue_id=issue.pk)
        creation.create_panel(page_id=page.pk, description=text)
        return page

    make = {
        Scene: lambda text: creation.create_scene(issue_id=issue.pk, description=text),
        Shot: lambda text: creation.create_shot(
            scene_id=scene.pk, description=text, dialogue=[{"line": text}]
        ),
        Page: page_of,
        Panel: lambda text: creation.create_panel(page_id=page.pk, description=text),
        Cover: lambda text: creation.create_cover(*next(books), side="front", description=text),
        Reference: lambda text: create_reference(
            Character,
            creation.create_canon(Character, series_id=issue.series_id, name=text, description=text).pk,
        ),
    }[surface.model]
    return make("Alpha"), make("Bravo")


def post_render(api, surface, target_id):
    action = surface.field if surface.model is Scene or surface.field == "video" else "render"
    action = "speak" if surface.field == "speech" else action
    body = {"variant": surface.field} if surface.model in (Page, Cover) else {}
    return api.post(f"/api/v1/{surface.model._meta.model_name}s/{target_id}/{action}/", body)


def after_the_read(monkeypatch, action, *, once=True):
    """Do something between an enqueue's read and its locked write. If `once`, on another connection."""
    draft_job = renders.draft_job

    def draft_then_act(*args):
        job = draft_job(*args)
        if once:
            monkeypatch.setattr(renders, "draft_job", draft_job)
        elsewhere(action) if once else action()
        return job

    monkeypatch.setattr(renders, "draft_job", draft_then_act)
