import logging
from importlib import import_module

from django.apps import AppConfig
from django.conf import settings

from pipeline import redis_url

log = logging.getLogger(__name__)


class PipelineConfig(AppConfig):
    name = "pipeline"

    def ready(self) -> None:
        import_module("pipeline.celery")
        if redis_url.skips_certificate_check(settings.CELERY_BROKER_URL):
            log.warning("%s %s", redis_url.NO_CERTIFICATE_CHECK, redis_url.HOW_TO_CHECK)
