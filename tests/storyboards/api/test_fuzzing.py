"""Schemathesis makes up requests from the schema, valid and not, and aims them at records that exist.

SHOTLOCK_TEST_EXAMPLES sets how many each route gets of each kind.
"""

import os

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from media_jobs.webhooks.subscriptions import create_webhook, send_test
from pipeline.wsgi import application
from storyboards.accounts.users import issue_token

EXAMPLES = int(os.environ.get("SHOTLOCK_TEST_EXAMPLES", 3))


@pytest.fixture
def _connection_kept_open():
    """As Django's test client keeps it."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.timeout(60 * EXAMPLES)
@pytest.mark.usefixtures("_connection_kept_open")
def test_no_request_gets_a_server_error(one_of_each, owner):
    headers = {"Authorization": f"Token {issue_token(username=owner.username)}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", application, headers=headers)
    statuses, failures = [], {}

    as_admin = {"Authorization": f"Token {issue_token(username='admin', admin=True)}"}
    hook = create_webhook(url="http://localhost/", events=["*"])  # No worker runs, so nothing is sent.
    delivery = send_test(webhook_id=hook.pk)
    for_admins = {"webhooks": str(hook.pk), "deliveries": str(delivery.pk), "users": owner.username}
    for_admins |= {"prices": "openai", "spend": ""}

    def send(case):
        kind = case.path.split("/")[3]
        if "{id}" in case.path:
            case.path_parameters = {"id": (one_of_each | for_admins)[kind]}
        savepoint = transaction.savepoint()
        response = case.call(headers=as_admin if kind in for_admins else headers)
        transaction.savepoint_rollback(savepoint)
        statuses.append(response.status_code)
        if response.status_code >= 500:
            failures[case.operation.label] = (case.query, case.headers, case.body)

    quickly = settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    for operation in (result.ok() for result in schema.get_all_operations()):
        cases = operation.as_strategy(generation_mode=GenerationMode.POSITIVE)
        if operation.body or operation.query:
            cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
        quickly(given(cases)(lambda case: send(case)))()

    assert failures == {}
    assert {200, 201, 202, 204, 400} <= set(statuses)
