import gc
import socket
from urllib.parse import urlsplit

import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection

from tests.fuzzing.world import World
from tests.storyboards.api.conftest import one_of_each  # noqa: F401


@pytest.fixture
def outbound(monkeypatch, chat_server):
    """Refuses and lists each look-up and connection, except the chat stand-in's and unix sockets."""
    tried, allowed = [], urlsplit(chat_server.url)

    def guard(owner, name, address_of):
        real = getattr(owner, name)

        def guarded(*args, **kwargs):
            address = address_of(*args, **kwargs)
            if isinstance(address, tuple) and address[:2] != (allowed.hostname, allowed.port):
                tried.append(address)
                raise OSError(f"The fuzzer may not reach {address}.")
            return real(*args, **kwargs)

        monkeypatch.setattr(owner, name, guarded)

    guard(socket, "getaddrinfo", lambda host, port, *args, **kwargs: (host, port))
    for name in ("gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
        guard(socket, name, lambda host: (host, None))
    for name in ("connect", "connect_ex", "sendto"):
        guard(socket.socket, name, lambda *args: args[-1])
    return tried


@pytest.fixture
def world(one_of_each, outbound, tmp_path):  # noqa: F811
    """The database connection stays open between requests, as under Django's test client."""
    made = World(one_of_each, tmp_path)
    connection.check_constraints()  # Those of the fixtures, or each write would check them again.
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # Plans that were made for empty tables can take minutes.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    gc.freeze()  # Hypothesis makes much garbage, and each collection would walk all that is loaded.
    yield made
    gc.unfreeze()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)
    assert outbound == []
