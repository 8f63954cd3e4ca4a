"""Real answers as lines, one for each object in them, and what later answers lack.

    CALL | status | 200 application/json
    CALL | .scenes[] | id:string shots:array job:null

A key that was null is held only to being there.
"""

import re
from collections import defaultdict

TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}
#: PortOS's routes repeat the whole issue in most answers. It is pinned where it is the answer.
REPEATED = {".issue", ".stage"}


def describe(call, response):
    media = response.get("Content-Type", "").partition(";")[0]
    body = response.json() if media == "application/json" else None
    code = body.get("code") if response.status_code >= 400 and body else None
    headers = [name for name in ("ETag", "Location", "Content-Disposition") if name in response]
    yield f"{call} | status | {' '.join(filter(None, [str(response.status_code), media, code, *headers]))}"
    objects = defaultdict(set)
    for path, key, value in _fields(body, ""):
        objects[path or "."].add(f"{key}:{TYPES.get(type(value), 'null')}")
    yield from (f"{call} | {path} | {' '.join(sorted(fields))}" for path, fields in objects.items())


def _fields(value, path):
    if isinstance(value, list):
        for entry in value:  # The feed has every kind of record in one list.
            yield from _fields(entry, f"{path}[{entry.get('type', '') if isinstance(entry, dict) else ''}]")
    elif isinstance(value, dict) and path not in REPEATED:
        for key, inner in value.items():
            key = re.sub("^[0-9a-f-]{36}$", "{id}", key)
            yield path, key, inner
            yield from _fields(inner, f"{path}.{key}")


def broken(pinned, current):
    now = dict(line.rsplit(" | ", 1) for line in current)
    for where, words in (line.rsplit(" | ", 1) for line in pinned):
        found = now.get(where, "").split()
        present = {*found, *(f"{word.rpartition(':')[0]}:null" for word in found)}
        if lost := [word for word in words.split() if word not in present]:
            yield f"{where} lacks {' '.join(lost)}" + (
                f", and is {now.get(where)}" if where.endswith("status") else ""
            )
