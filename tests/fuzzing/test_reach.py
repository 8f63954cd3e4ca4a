"""The fuzzer reaches every route, and nothing outside its own process and servers."""

import re
import socket

import httpx
import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.fuzzing import api, guests, portos
from tests.fuzzing.fuzzer import operations_of

METHODS = ("get", "post", "put", "patch", "delete")


def views(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        if isinstance(each, URLResolver):
            yield from views(each.url_patterns, route)
        elif re.match(r"(\(\?:)?(api|data)/", route):
            yield route, each.callback


def test_no_route_is_left_out():
    served = {
        (method, route)
        for route, view in views(get_resolver().url_patterns)
        for method in METHODS
        if method in (getattr(view, "actions", None) or dir(view.view_class))
    }
    fuzzed = set()
    for description in (*map(api.description, api.PARTS), portos.description(), guests.description()):
        for operation in operations_of(description):
            path = re.sub("{.*?}", "00000000-0000-0000-0000-000000000000", operation.path)
            fuzzed.add((operation.method.lower(), resolve(path).route.removeprefix("^")))
    assert len(served) > 300
    assert served == fuzzed


def test_any_server_but_the_chat_stand_in_is_refused_and_noted(outbound):
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as client:
        address = listener.getsockname()
        with pytest.raises(httpx.ConnectError, match="may not reach"):
            httpx.get(f"http://127.0.0.1:{address[1]}/", trust_env=False)
        with pytest.raises(OSError, match="may not reach"):
            client.connect(address)
    assert outbound == [address, address]
