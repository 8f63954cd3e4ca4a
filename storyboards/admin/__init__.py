"""The operator's view."""

from django.contrib import admin

from storyboards.admin import (
    accounts,
    batches,
    comments,
    events,
    jobs,
    links,
    presets,
    references,
    reviews,
    series,
    servers,
    spending,
    targets,
    tracks,
    versions,
    webhooks,
)

__all__ = [
    "accounts",
    "batches",
    "comments",
    "events",
    "jobs",
    "links",
    "presets",
    "references",
    "reviews",
    "series",
    "servers",
    "spending",
    "targets",
    "tracks",
    "versions",
    "webhooks",
]

admin.site.site_header = admin.site.site_title = "Shotlock admin"
admin.site.index_title = "Everything on this server"
