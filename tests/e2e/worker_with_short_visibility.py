"""Imported by a worker, so that Redis's visibility timeout passes in a second and not in an hour."""

from pipeline.celery import app

app.conf.broker_transport_options.update(
    visibility_timeout=1, unacked_restore_interval=0.2, unacked_restore_throttle=1
)
