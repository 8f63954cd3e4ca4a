"""A worker's server joins the pool, stays in it while the worker reports, and leaves."""

import ipaddress
import re
import socket
from itertools import count
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q
from django.db.models.functions import Now

from media_jobs.common.clock import ago
from media_jobs.common.errors import Invalid
from media_jobs.events.log import add_event
from media_jobs.models import Server

#: Everyone sees a name, in messages that are read word by word.
NAME = re.compile(r"[\w.-]{1,64}")
UNNAMED = re.compile(r"server-\d+")
STARTING = "Its worker is starting."


def location(url: str) -> dict[str, str]:
    """What tells a server with no name from others. A loopback address is another one on each machine."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
        local = address.is_loopback or address.is_unspecified
    except ValueError:
        local = host == "localhost"
    return {"url": url, "host": socket.gethostname() if local else ""}


@transaction.atomic
def join(url: str, name: str = "") -> Server:
    """Find or add the server that a worker is about to drive. `url` holds no login."""
    if name and not NAME.fullmatch(name):
        raise Invalid("A server's name has up to 64 letters, digits, dots, hyphens and underscores.")
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('shotlock joining'))")
    where = location(url)
    here = list(Server.objects.filter(**where).order_by("joined_at"))
    if not name:
        return here[0] if here else _add(_free_name(), where)
    if server := Server.objects.filter(name=name).first():
        if server not in here and Server.objects.filter(is_driven(), pk=server.pk).exists():
            raise Invalid(f"Another worker drives another server as {name}. Choose a different --name.")
    elif not (server := next((row for row in here if UNNAMED.fullmatch(row.name)), None)):
        return _add(name, where)
    Server.objects.filter(pk=server.pk).update(name=name, **where)
    server.refresh_from_db()
    return server


@transaction.atomic
def rejoin(server_id: UUID, url: str, name: str) -> None:
    """For a worker whose server was removed while it was cut off from the database."""
    _add(name, location(url), id=server_id)


def _add(name: str, where: dict[str, str], **known: UUID) -> Server:
    server = Server.objects.create(
        name=name,
        fault=Server.Fault.NO_WORKER,
        reason=STARTING,
        down_since=Now(),
        seen_at=Now(),
        **where,
        **known,
    )
    add_event("server.joined", target_key=server.pk, after={"name": name})
    return server


def _free_name() -> str:
    taken = set(Server.objects.values_list("name", flat=True))
    return next(name for number in count(1) if (name := f"server-{number}") not in taken)


def report(server_id: UUID, *, shared: bool) -> bool:
    """Its worker is alive, and with `shared` takes anyone's jobs. False means that it has been removed."""
    moments = {"seen_at": Now()} | ({"shared_at": Now()} if shared else {})
    return bool(Server.objects.filter(pk=server_id).update(**moments))


def leave(server_id: UUID) -> None:
    """Give it no more jobs. If it has another worker, that one's next report undoes this."""
    Server.objects.filter(pk=server_id).update(shared_at=None)


def is_driven() -> Q:
    return Q(seen_at__gt=ago(settings.SHOTLOCK_LEASE_SECONDS))


def has_servers() -> bool:
    """Whether a process with no ComfyUI address of its own may accept jobs for the pool."""
    return Server.objects.exists()
