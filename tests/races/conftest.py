import pytest


@pytest.fixture
def flaw(request, monkeypatch):
    """Applies the flaw that `naive.also_against` names. One in a worker gives that worker's environment."""
    return (request.param and request.param(monkeypatch)) or {}
