"""Whether every call that fitted a pinned signature still fits, and means the same."""

import ast
import inspect
from inspect import Parameter

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
STARRED = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}


def describe(function):
    """Such as `(job, /, size=..., *, seed, **options)`."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def changes(pinned, function):
    current = describe(function)
    if current != pinned and (faults := list(_faults(_parse(pinned), _parse(current)))):
        yield f"{', '.join(faults)}: it was {pinned}, and is {current}"


def _parse(signature):
    args = ast.parse(f"def function{signature}: ...").body[0].args
    positional = [(arg, Parameter.POSITIONAL_ONLY) for arg in args.posonlyargs]
    positional += [(arg, Parameter.POSITIONAL_OR_KEYWORD) for arg in args.args]
    defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults + args.kw_defaults
    plain = positional + [(arg, Parameter.KEYWORD_ONLY) for arg in args.kwonlyargs]
    starred = [(args.vararg, Parameter.VAR_POSITIONAL), (args.kwarg, Parameter.VAR_KEYWORD)]
    return [
        Parameter(arg.arg, kind, default=... if default else Parameter.empty)
        for (arg, kind), default in zip(plain, defaults, strict=True)
    ] + [Parameter(arg.arg, kind) for arg, kind in starred if arg]


def _faults(old, new):
    by_place = [each for each in new if each.kind in POSITIONAL]
    by_name = {each.name: each for each in new if each.kind in NAMED}
    kept = set()
    for place, was in enumerate(old):
        if was.kind in STARRED:
            if not any(each.kind == was.kind for each in new):
                yield f"lost {STARRED[was.kind]}{was.name}"
            continue
        in_place = by_place[place] if place < len(by_place) else None
        now = by_name.get(was.name) if was.kind in NAMED else in_place
        if now is None:
            yield f"lost {was.name}"
            continue
        kept.add(now.name)
        if was.kind in POSITIONAL and now is not in_place:
            yield f"moved {was.name}"
        if was.default is not was.empty and now.default is now.empty:
            yield f"requires {was.name}"
    takes_more = any(was.kind == Parameter.VAR_POSITIONAL for was in old)
    for now in new:
        if now.name not in kept and now.kind not in STARRED:
            if now.default is now.empty:
                yield f"requires {now.name}"
            elif takes_more and now.kind in POSITIONAL:
                yield f"puts {now.name} before the starred arguments"
