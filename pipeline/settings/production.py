"""HTTPS behind a proxy. SHOTLOCK_PUBLIC_URL switches all of it on."""

import re

from django.core.exceptions import ImproperlyConfigured

from pipeline import environment as env
from pipeline.settings import web

SHOTLOCK_PUBLIC_URL = env.text("SHOTLOCK_PUBLIC_URL").lower().rstrip("/").removesuffix(":443")

if SHOTLOCK_PUBLIC_URL:
    if not (_origin := re.fullmatch(r"https://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?", SHOTLOCK_PUBLIC_URL)):
        raise ImproperlyConfigured("SHOTLOCK_PUBLIC_URL must look like https://HOST, with no path.")
    ALLOWED_HOSTS = [_origin[1], *web.ALLOWED_HOSTS]
    CSRF_TRUSTED_ORIGINS = [SHOTLOCK_PUBLIC_URL]
    MIDDLEWARE = ["pipeline.proxy.client_address", *web.MIDDLEWARE]

    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = SHOTLOCK_PUBLIC_URL.removeprefix("https://")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

    SECURE_HSTS_SECONDS = int(env.number("SHOTLOCK_HSTS_SECONDS", 30 * 86400))
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
