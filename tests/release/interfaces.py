"""What a release offers from outside Python. Each function gives facts, which later code may only add to."""

import argparse
import ast
import re
import subprocess
import sys
from pathlib import Path

from celery import current_app
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from django.urls.resolvers import RoutePattern
from django.utils.module_loading import autodiscover_modules

import pipeline
from tests.release.names import PACKAGES

ROOT = Path(pipeline.__file__).parents[1]
METHODS = ("get", "post", "put", "patch", "delete")
NEEDS = "needs"


def broken(pinned, current):
    """What is gone, and what a command needs that it didn't. A need may be dropped."""
    pinned, current = set(pinned), set(current)
    for fact in sorted(pinned ^ current):
        command, needs, _ = fact.partition(f" {NEEDS} ")
        if fact in pinned and not needs:
            yield f"gone: {fact}"
        elif fact in current and needs and command in pinned:
            yield f"new: {fact}"


def routes(patterns=None, prefix="/"):
    """Of admin, only the lists. A route that is a regular expression is left to `answers`."""
    for entry in patterns or get_resolver().url_patterns:
        if not isinstance(entry.pattern, RoutePattern):
            continue
        path = prefix + re.sub("<.*?>", "{}", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, path)
        elif not path.startswith("/admin/") or str(entry.name).endswith("_changelist"):
            yield from (f"{path} {method.upper()}" for method in _methods(entry.callback))


def _methods(view):
    if actions := getattr(view, "actions", None):
        return [name for name in METHODS if name in actions and name in view.cls.http_method_names]
    if cls := getattr(view, "view_class", None):
        return [name for name in METHODS if hasattr(cls, name) and name in cls.http_method_names]
    return ["get"]  # A function doesn't say. `answers` posts to those that take a form.


def commands():
    for flag in ("--version", "--help", "-h"):
        if not subprocess.run(
            [sys.executable, "-m", "pipeline", flag], cwd=ROOT, capture_output=True
        ).returncode:
            yield f"shotlock {flag}"
    djangos = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES:
            parser = load_command_class(app, name).create_parser("shotlock", name)
            yield from _arguments(f"shotlock {name}", [a for a in parser._actions if a.dest not in djangos])


def _arguments(command, actions):
    places = [action for action in actions if not action.option_strings]
    spelled = {action: action.option_strings or [f"ARG{places.index(action) + 1}"] for action in actions}
    yield command
    yield from (f"{command} {NEEDS} {spelled[action][0]}" for action in actions if action.required)
    for action in actions:
        for name in spelled[action]:
            yield f"{command} {name}{' VALUE' if action.option_strings and action.nargs != 0 else ''}"
            if action.nargs in ("*", "+") or isinstance(action, argparse._AppendAction):
                yield f"{command} {name} may be repeated"
            yield from (f"{command} {name} may be {choice}" for choice in action.choices or ())


def tasks():
    autodiscover_modules("tasks")
    return (name for name in current_app.tasks if not name.startswith("celery."))


def variables():
    """Each name that is the first argument of a call, as in `env.text("SHOTLOCK_HOME")`."""
    firsts = (node.args[0] for node in _nodes() if isinstance(node, ast.Call) and node.args)
    return _strings(firsts, r"SHOTLOCK_\w+|DATABASE_URL|REDIS_URL|DJANGO_SETTINGS_MODULE")


def error_codes():
    """Those that the source spells out. `answers` draws out those that are put together."""
    return _strings(
        _nodes(), r"PIPELINE_\w+|\w*(_ERROR|NOT_FOUND|_TERMINAL|_READY|_DENIED|_LARGE|_UNAVAILABLE)"
    )


def _strings(nodes, pattern):
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return (text for text in texts if re.fullmatch(pattern, text) and "_" not in (text[0], text[-1]))


def _nodes():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))


#: By the name of the file that holds them.
FACTS = {
    "routes": routes,
    "commands": commands,
    "tasks": tasks,
    "variables": variables,
    "error-codes": error_codes,
}
