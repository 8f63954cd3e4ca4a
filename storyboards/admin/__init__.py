"""The operator's view."""

from django.contrib import admin

from storyboards.admin import jobs, series, targets

__all__ = ["jobs", "series", "targets"]

admin.site.site_header = admin.site.site_title = "Shotlock admin"
admin.site.index_title = "Everything on this server"
