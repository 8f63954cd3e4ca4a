"""Names the fields of a body that its route doesn't know. They are accepted, but a typo must show."""

from collections.abc import Container, Mapping
from urllib.parse import quote

from django.core.exceptions import SuspiciousOperation
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from media_jobs.common.errors import ShotlockError

UNKNOWN_FIELDS = "Shotlock-Unknown-Fields"
#: Proxies refuse an answer whose headers pass a few kilobytes.
MOST_NAMES = 20
NAME_BYTES = 100


def unknown_fields(request: Request, known: Container[str]) -> str:
    """The header's value: percent-encoded names with commas between, and then `+N` if there are N more."""
    try:
        body = request.data
    except (APIException, ShotlockError, SuspiciousOperation, OSError):
        return ""  # A route that reads no body accepts any.
    names = [name for name in body if name not in known] if isinstance(body, Mapping) else []
    encoded = (
        quote(name[: NAME_BYTES + 1], safe="", errors="backslashreplace") for name in names[:MOST_NAMES]
    )
    listed = [name for name in encoded if 0 < len(name) <= NAME_BYTES]
    more = len(names) - len(listed)
    return ", ".join([*listed, f"+{more}"] if more else listed)
