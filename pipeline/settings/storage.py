"""Where takes are kept: a folder in the home, or a bucket that every machine can reach."""

from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from pipeline import environment as env


def _required(name: str) -> str:
    if not (value := env.text(name)):
        raise ImproperlyConfigured(f"{name} must be set to keep files in a bucket.")
    return value


def _bucket() -> dict[str, Any]:
    url = env.text("SHOTLOCK_S3_URL")
    if url and not url.startswith(("http://", "https://")):
        raise ImproperlyConfigured("SHOTLOCK_S3_URL must look like https://HOST or http://HOST:PORT.")
    options = {
        "bucket_name": _required("SHOTLOCK_S3_BUCKET"),
        # Without keys boto would search the machine for some, and use whichever account it found.
        "access_key": _required("SHOTLOCK_S3_ACCESS_KEY"),
        "secret_key": _required("SHOTLOCK_S3_SECRET_KEY"),
        "security_token": None,
        "session_profile": None,
        "endpoint_url": url or None,
        "region_name": env.text("SHOTLOCK_S3_REGION", "us-east-1"),
        "location": env.text("SHOTLOCK_S3_PREFIX").strip("/"),
        "addressing_style": env.choice("SHOTLOCK_S3_ADDRESSING", "path", "virtual") or None,
        "timeout": env.number("SHOTLOCK_S3_TIMEOUT_SECONDS", 20),
    }
    if not (find_spec("storages") and find_spec("boto3")):
        raise ImproperlyConfigured("A bucket needs the s3 extra. In Shotlock's folder: pip install '.[s3]'")
    return {"BACKEND": "media_jobs.s3.BucketStorage", "OPTIONS": options}


MEDIA_ROOT = env.home() / "media"
STORAGES = {
    "default": (
        _bucket()
        if env.text("SHOTLOCK_S3_BUCKET") or env.text("SHOTLOCK_S3_URL")
        else {"BACKEND": "media_jobs.storage.DurableStorage"}
    ),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
