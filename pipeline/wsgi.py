"""The WSGI application. `shotlock serve` runs it under Gunicorn."""

import os

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from pipeline.web.lock_waits import limit_lock_waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pipeline.settings")

application = get_wsgi_application()
connection_created.connect(limit_lock_waits)
