"""The fuzzer reaches every route and no stranger's server, and notices a wrong answer."""

import re
import socket

import httpx
import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.fuzzing import api, guests, portos
from tests.fuzzing.descriptions import Route, describe
from tests.fuzzing.fuzzer import fuzz, operations_of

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


def test_an_answer_of_another_status_type_or_shape_is_a_fault(world):
    wrong = {
        "Undocumented status code": Route(dict, status=201),
        "Undocumented Content-Type": Route("image/jpeg"),
        "Response violates schema": Route(list),
    }
    for title, route in wrong.items():
        faults = fuzz(describe({"GET /api/media-jobs/{job}": route}, error=dict), portos.aim_at, world)
        assert title in faults[0]
