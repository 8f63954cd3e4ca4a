"""What every process needs: apps, the database and logs."""

import dj_database_url
import django_stubs_ext

from pipeline import environment as env

django_stubs_ext.monkeypatch()

SHOTLOCK_HOME = env.home()
SECRET_KEY = env.secret_key()
DEBUG = env.flag("SHOTLOCK_DEBUG")

INSTALLED_APPS = [
    "pipeline",
    "pipeline.portos",
    "storyboards",
    "media_jobs",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "pgtrigger",
    "rest_framework",
    "rest_framework.authtoken",
]

# The `shotlock` command fills in DATABASE_URL when it runs embedded servers. The fallback reaches no
# server: it only lets commands that need none load the settings.
DATABASES = {
    "default": dj_database_url.parse(
        env.text("DATABASE_URL", "postgres://%2FDATABASE_URL-is-not-set/shotlock"),
        conn_max_age=None,
        conn_health_checks=True,
    )
}
#: A process that falls silent in a transaction for this long is cut off, so that its locks are freed.
SHOTLOCK_STALL_SECONDS = env.number("SHOTLOCK_STALL_SECONDS", 60)
_FROM_THE_URL = DATABASES["default"].get("OPTIONS", {})
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    # Each end gives up on a machine that has vanished within a minute. By default it takes hours.
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 60_000,
    **_FROM_THE_URL,
    "options": (
        f"-c idle_in_transaction_session_timeout={SHOTLOCK_STALL_SECONDS * 1000:.0f} "
        "-c tcp_keepalives_idle=15 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=9 "
        + _FROM_THE_URL.get("options", "")
    ),
}
PGTRIGGER_SCHEMA = None  # Beside the tables, wherever the search path puts them.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TIME_ZONE = "UTC"
USE_I18N = False

SHOTLOCK_LOG_FORMAT = env.choice("SHOTLOCK_LOG_FORMAT", "plain", "json") or "plain"
_LOG_LEVEL = env.choice("SHOTLOCK_LOG_LEVEL", "debug", "info", "warning", "error", "critical") or "warning"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
        "json": {"class": "media_jobs.logs.JSONFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": SHOTLOCK_LOG_FORMAT}},
    # At INFO, httpx logs each request's whole URL, and a webhook's may hold a token.
    "loggers": {"httpx": {"level": "WARNING"}},
    "root": {"handlers": ["stderr"], "level": _LOG_LEVEL.upper()},
}
