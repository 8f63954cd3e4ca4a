"""Content that today's services built, as it would be had the first release stored it."""

from django.apps import apps
from django.db import connection

from storyboards.backfill.links import link_casts
from storyboards.models import Cover, Panel, Scene, Shot


def as_upgraded():
    """That release stored only the names that someone had listed. The upgrade links the rest."""
    for model in (Scene, Shot, Panel, Cover):
        model.objects.filter(cast_guessed=True).update(characters=[])
        model.objects.update(character_ids={}, cast_guessed=True)
    with connection.schema_editor() as editor:
        link_casts(apps, editor)
