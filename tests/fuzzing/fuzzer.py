"""Schemathesis makes up requests from a description, valid and not, and checks the answers against it.

Each route first gets a good request, which must succeed. Then it gets SHOTLOCK_TEST_EXAMPLES made-up ones,
most of them aimed at records that exist. Each is rolled back, so nothing that it queues is run or sent.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import schemathesis
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from pipeline.wsgi import application

EXAMPLES = int(os.environ.get("SHOTLOCK_TEST_EXAMPLES", 5))
#: In seconds, for a test on a busy machine.
TIMEOUT = 120 * max(EXAMPLES, 5)
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
#: How often a part of a made-up request is replaced with one that the route accepts.
AIMED = 0.85
#: Values that made-up text would never hit.
_HEADERS = {
    "Range": ["bytes=0-0", "bytes=-5", "bytes=5-1", "bytes=999999999-"],
    "Idempotency-Key": ["once", "k" * 256],
}
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass
class Aim:
    """A request that its route accepts."""

    path: dict
    #: Who asks, as the `headers` and `cookies` of a call.
    caller: dict
    body: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    #: What it gets, if that is no success.
    refusal: int | None = None


def operations_of(description):
    schema = schemathesis.openapi.from_dict(description)
    schema.app = application
    return [result.ok() for result in schema.get_all_operations()]


def fuzz(description, aim_at, world):
    """Lists the requests that went wrong. `aim_at(label, world)` gives a route's `Aim`."""
    faults, statuses, operations = [], Counter(), operations_of(description)
    for operation in operations:
        aim, random = aim_at(operation.label, world), Random(operation.label)
        requests = [(_good(operation, aim), aim.caller)]
        for case in _made_up(operation):
            _aim(case, aim, world, random)
            requests.append((case, aim.caller if random.random() < AIMED else random.choice(world.callers)))
        for number, (case, caller) in enumerate(requests):
            response, found = _send(case, caller)
            status = response.status_code
            if number == 0 and not (status == aim.refusal if aim.refusal else status < 300):
                found.append("A good request must succeed. Give this route a better aim.")
            statuses[f"{status // 100}xx"] += 1
            if found:
                faults.append(_report(case, response, found))
    print(f"{len(operations)} routes, {statuses.total()} requests: {dict(sorted(statuses.items()))}")
    return faults


def _report(case, response, found):
    sent = f"{case.path_parameters} {case.query} {case.headers} {case.media_type} {case.body!a:.1500}"
    answer = f"{response.status_code} {response.content[:300]}"
    return "\n  ".join([case.operation.label, sent, answer, *found])


def _good(operation, aim):
    media_type = next((each.media_type for each in operation.body), None)
    content = {"body": aim.body, "media_type": media_type} if media_type else {}
    return operation.Case(path_parameters=aim.path, query=aim.query, **content)


def _made_up(operation):
    """Two in five break the description, if the route takes anything that can be wrong."""
    wrong = EXAMPLES * 2 // 5 if operation.body or operation.query else 0
    if not (operation.body or operation.query or operation.path_parameters):
        return [operation.Case() for _ in range(EXAMPLES)]  # They differ in who asks.
    cases = _draw(operation, GenerationMode.NEGATIVE, wrong)
    return cases + _draw(operation, GenerationMode.POSITIVE, EXAMPLES - len(cases))


def _draw(operation, mode, count):
    cases = []

    # The number keeps Hypothesis from stopping early where a route has few different requests.
    @seed(f"{operation.label} {mode}")
    @settings(
        max_examples=count + 1,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.integers())
    def collect(case, _):
        cases.append(case)

    if count:
        collect()
    return cases[1:]  # The first is always the emptiest one.


def _aim(case, aim, world, random):
    """Otherwise nearly every request would end at an unknown id, or at a file that is no picture."""

    def with_ids(value, name=""):
        if isinstance(value, dict):
            return {key: with_ids(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [with_ids(inner, name) for inner in value]
        if isinstance(value, str) and _UUID.fullmatch(value):
            suited = world.id_for(name, case.path)
            return suited if suited and random.random() < AIMED else random.choice(world.every_id)
        return value

    def mixed(made_up, good):
        if not isinstance(made_up, dict):
            return made_up
        return with_ids(made_up) | {key: value for key, value in good.items() if random.random() < 0.6}

    case.path_parameters = {
        name: good
        if random.random() < AIMED
        else random.choice([case.path_parameters.get(name, good), random.choice(world.every_id)])
        for name, good in aim.path.items()
    }
    for header in case.operation.headers:
        if header.name in _HEADERS and random.random() < 0.5:
            case.headers[header.name] = random.choice(_HEADERS[header.name])
    case.query = mixed(case.query, aim.query)
    case.body = mixed(case.body, aim.body)


def _send(case, caller):
    headers = {"Accept-Encoding": "identity", **caller.get("headers", {})}  # Its client can't unpack gzip.
    savepoint = transaction.savepoint()
    try:
        response = case.call(headers=headers, cookies=caller.get("cookies"))
        if case.method != "GET" and response.status_code < 300:
            connection.check_constraints()  # As a commit would.
    finally:
        transaction.set_rollback(False)
        transaction.savepoint_rollback(savepoint)
        transaction.savepoint_commit(savepoint)  # Releases it, or the next would nest inside it.
    try:
        case.validate_response(response, checks=CHECKS)
    except FailureGroup as group:
        return response, [f"{each.title}: {each.message:.600}" for each in group.exceptions]
    return response, []
