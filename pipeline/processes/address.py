"""Where `serve` listens, and by which names it may be reached."""

import errno
import socket

import psutil

from media_jobs.common.errors import Invalid

EVERY_INTERFACE = {"0.0.0.0", "::"}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:  # TypeError: a name that can't be a host's.
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Invalid(f"Port {port} on {host} is in use. Choose another with --port.") from error
        raise Invalid(f"Can't listen on {host}, port {port}: {error}") from error


def host_names(host: str) -> list[str]:
    """As a Host header spells them, the one to show to the user first."""
    names = [host]
    if host in EVERY_INTERFACE:
        addresses = [address for interface in psutil.net_if_addrs().values() for address in interface]
        own = [
            a.address.partition("%")[0] for a in addresses if a.family in {socket.AF_INET, socket.AF_INET6}
        ]
        name = socket.gethostname()
        names = ["::1" if ":" in host else "127.0.0.1", host, name, f"{name}.local", *own]
    return [f"[{name}]" if ":" in name else name for name in names]
