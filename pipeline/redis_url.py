"""Turns the ways that Redis and Valkey clients spell an address into the one that Celery reads."""

import re
from urllib.parse import parse_qs

from django.core.exceptions import ImproperlyConfigured

#: Each scheme that REDIS_URL may have, and Celery's name for it.
SCHEMES = {
    "redis": "redis",
    "valkey": "redis",
    "rediss": "rediss",
    "valkeys": "rediss",
    "redis+socket": "redis+socket",
    "valkey+socket": "redis+socket",
    "unix": "redis+socket",
}
NO_CERTIFICATE_CHECK = "REDIS_URL checks no certificate, so anyone on the network can pose as the broker."
HOW_TO_CHECK = "Add ?ssl_cert_reqs=required to it, and &ssl_ca_certs=FILE for a private authority."

_CHECKED = {"required", "CERT_REQUIRED", "optional", "CERT_OPTIONAL"}
_UNCHECKED = {"none", "CERT_NONE"}


def broker_url(url: str) -> str:
    """An error never repeats the address, which may hold a password."""
    scheme, separator, rest = url.partition("://")
    if not separator or scheme not in SCHEMES:
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://HOST:PORT/0, rediss://HOST:PORT/0 or unix:///PATH."
        )
    address, _, query = rest.partition("?")
    tls = _tls_options(url)
    if not set(tls.get("ssl_cert_reqs", [])) <= _CHECKED | _UNCHECKED:
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    if scheme == "valkeys" and not tls:  # Valkey's clients check the certificate unless told not to.
        query = f"{query}&ssl_cert_reqs=required".lstrip("&")
    if SCHEMES[scheme] == "redis+socket":
        query = re.sub(r"(^|&)db=", r"\1virtual_host=", query)
    return f"{SCHEMES[scheme]}://{address}{'?' if query else ''}{query}"


def skips_certificate_check(url: str) -> bool:
    """For an address from `broker_url`. Given no TLS option at all, Celery trusts any certificate."""
    tls = _tls_options(url)
    return url.startswith("rediss://") and (
        not tls or not _UNCHECKED.isdisjoint(tls.get("ssl_cert_reqs", []))
    )


def _tls_options(url: str) -> dict[str, list[str]]:
    options = parse_qs(url.partition("?")[2])
    return {name: values for name, values in options.items() if name.startswith("ssl_")}
