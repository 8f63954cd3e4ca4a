"""Holds the manual's tables of variables, and the files in deploy/, to the source."""

import ast
import re
import shlex
from collections import defaultdict

import pytest
import yaml
from django.core.management import get_commands, load_command_class

from media_jobs.scheduling.queues import worker_queues
from tests.processes import ROOT

OURS = re.compile(r"SHOTLOCK_[A-Z0-9_]+|DATABASE_URL|REDIS_URL")
DEPLOY = ROOT / "deploy"


@pytest.fixture(scope="module")
def variables():
    """The call that reads each variable."""
    packages = ("pipeline", "storyboards", "media_jobs")
    sources = (path.read_text() for package in packages for path in (ROOT / package).rglob("*.py"))
    return {
        node.args[0].value: node
        for source in filter(OURS.search, sources)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and node.args
        and OURS.fullmatch(str(getattr(node.args[0], "value", "")))
    }


@pytest.fixture(scope="module")
def defaults():
    """What each row about a variable gives as its default. A table's heading may hold a shared prefix."""
    rows = defaultdict(list)
    heading = r"^\| (?:Variable|`(\w+)…`) \| Default \| Meaning \|\n((?:\|.*\n)+)"
    for page in (ROOT / "docs").glob("*.md"):
        for prefix, table in re.findall(heading, page.read_text(), re.MULTILINE):
            for names, default in (line.split("|")[1:3] for line in table.splitlines()):
                for name in re.findall(r"`(\w+)`", names):
                    rows[prefix + name].append(default)
    return rows


def test_the_manual_lists_every_variable_once_and_no_other(variables, defaults):
    assert {name: len(rows) for name, rows in defaults.items()} == dict.fromkeys(variables, 1)


def test_the_manual_gives_the_numbers_that_the_source_does(variables, defaults):
    numbers = {name: call for name, call in variables.items() if ast.unparse(call.func) == "env.number"}
    in_source = {name: eval(ast.unparse(call.args[1])) for name, call in numbers.items()}
    assert numbers
    assert {name: float(defaults[name][0].split()[0].replace(",", "")) for name in numbers} == in_source


def test_deploy_names_only_real_variables(variables):
    text = "".join(path.read_text() for path in DEPLOY.rglob("[!.]*") if path.is_file())
    assert set() < set(OURS.findall(text)) <= set(variables)


def test_deploy_runs_only_real_commands():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    lines = [service["command"] for service in services if "build" in service]
    for unit in DEPLOY.glob("systemd/*.service"):
        lines += re.findall(r"bin/shotlock ([^'\n]+)", unit.read_text().replace("%i", "sketch"))
    assert len(lines) == 7
    for name, *args in map(shlex.split, lines):
        options = (
            load_command_class(get_commands()[name], name).create_parser("shotlock", name).parse_args(args)
        )
        assert set(getattr(options, "queues", ())) <= set(worker_queues())


def test_every_shotlock_container_has_a_name_for_the_host():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    hosts = [service.get("extra_hosts") for service in services if "build" in service]
    assert hosts == [["host.docker.internal:host-gateway"]] * 4
