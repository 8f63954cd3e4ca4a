"""Fixtures for the browser tests. They share one server, and each makes a series of its own there."""

import pytest
from playwright.sync_api import expect

from tests.e2e.boards import Production
from tests.e2e.studio import CHROMIUM, chromium, serving
from tests.generators.openai import OpenAIStandIn
from tests.scripted import Script

PATIENCE_MS = 15_000


@pytest.fixture(scope="package")
def generator(tmp_path_factory):
    return Script(tmp_path_factory.mktemp("scripted"))


@pytest.fixture(scope="package")
def writer():
    """The language model, which is also the image server of the `openai` back end."""
    with OpenAIStandIn() as server:
        yield server


@pytest.fixture(scope="package")
def studio(tmp_path_factory, generator, writer):
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    env = generator.env | {"SHOTLOCK_LLM_URL": writer.url, "SHOTLOCK_LLM_MODEL": "writer"}
    env |= {"SHOTLOCK_OPENAI_URL": writer.url, "SHOTLOCK_OPENAI_MODEL": "painter"}
    with serving(tmp_path_factory.mktemp("studio"), env) as running:
        yield running


@pytest.fixture(scope="package")
def mara(studio):
    return studio.sign_up("mara")


@pytest.fixture(scope="package")
def theo(studio):
    return studio.sign_up("theo")


@pytest.fixture(scope="module")
def browser(studio):
    """For no longer than a module, since other modules need the ORM."""
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as running:
        yield running


@pytest.fixture
def visit(studio, browser):
    """`visit(person, path)` opens a page in a browser of their own. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(person, path, **options):
        context = (
            person.context_in(browser, **options)
            if person
            else browser.new_context(base_url=studio.url, **options)
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and errors.append(line.text)
        )
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def ferry(mara, theo, generator):
    """Mara owns it and Theo edits it. Its shots are 1A, 1B, 2A, 2B and 3A."""
    (generator.folder / "released").unlink(missing_ok=True)
    yield Production(mara, theo="editor")
    generator.release()
