"""The Python names of a release, one to a line, and what later code has done to them.

    package.module module
    package.module:LIMIT value
    package.module:render function (job, *, seed=...)
    package.module:Take class (file, width=...) < package.module:Base
    package.module:Take.open function (mode=...)
    package.module:Status.QUEUED member 'queued'

A method's signature leaves out `self`. Annotations, defaults and the values of constants are not pinned.
"""

import ast
import enum
import inspect
import logging
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec

from tests.release import signatures

PACKAGES = ("media_jobs", "pipeline", "storyboards")
#: Special methods that a program calls through syntax.
PROTOCOL = {"__call__", "__contains__", "__enter__", "__exit__", "__getitem__", "__iter__", "__len__"}
MISSING, FIELD = object(), object()


def modules():
    """Every module but the migrations, which the release's backup holds to their names."""
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for path in sorted(folder.rglob("*.py")):
            if "migrations" not in path.parts:
                dotted = ".".join(path.relative_to(folder.parent).with_suffix("").parts)
                yield import_module(dotted.removesuffix(".__init__"))


def describe():
    for module in sorted(modules(), key=lambda module: module.__name__):
        yield f"{module.__name__} module"
        body = ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body
        yield from _lines(module, f"{module.__name__}:", _exported(module, body) | _defined(body))


def broken(lines):
    """A sentence for each pinned line that the code does not honour."""
    problems, gone = [], set()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        for line in lines:
            address, kind, detail = f"{line} ".split(" ", 2)
            if ":" in address and {address.partition(":")[0], address.rpartition(".")[0]} & gone:
                continue
            try:
                found = _find(address)
            except (ImportError, AttributeError) as error:
                gone.add(address)
                problems.append(f"{address} is gone ({error})")
            else:
                problems += [f"{address} {change}" for change in _changes(found, kind, detail.strip())]
    return problems


def _defined(body):
    """The names that these statements bind, other than by import. A class's name maps to its body."""
    names = {}
    for node in body:
        match node:
            case ast.ClassDef():
                names[node.name] = node.body
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                names[node.name] = []
            case ast.Assign() | ast.AnnAssign():
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    parts = getattr(target, "elts", [target])
                    names |= {part.id: [] for part in parts if isinstance(part, ast.Name)}
            case ast.If() | ast.Try():
                names |= _defined(node.body + node.orelse)
    return names


def _exported(module, body):
    """What a package passes on: its `__all__`, or else what it imports from its own modules."""
    names = list(getattr(module, "__all__", []))
    for node in [] if names else body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith(f"{module.__name__}."):
            for alias in node.names:
                star = filter(str.isupper, vars(import_module(node.module)))
                names += star if alias.name == "*" else [alias.asname or alias.name]
    return {name: [] for name in names}


def _lines(holder, prefix, names):
    for name, body in sorted(names.items()):
        if (name.startswith("_") and name not in {*PROTOCOL, "__version__"}) or name == "Meta":
            continue
        # A serializer's or form's fields are no attributes, and some settings exist only on a condition.
        if (found := _member(holder, name)) is not MISSING and not isinstance(found, logging.Logger):
            names_a_class = inspect.isclass(holder) and inspect.isclass(found) and not body
            yield f"{prefix}{name} {'value' if names_a_class else _kind(found)}"
            yield from _lines(found, f"{prefix}{name}.", _defined(body))


def _member(holder, name):
    """A module's or class's attribute. A method comes bound, and a field may come as `FIELD`."""
    if not inspect.isclass(holder) or name in getattr(holder, "__members__", ()):
        return getattr(holder, name, MISSING)
    found = inspect.getattr_static(holder, name, MISSING)
    annotated = any(name in inspect.get_annotations(base) for base in holder.__mro__)
    if (found is MISSING and annotated) or name in getattr(holder, "__dataclass_fields__", ()):
        return FIELD
    if inspect.isfunction(found) or isinstance(found, classmethod | staticmethod):
        return found.__get__(holder, holder)
    return found


def _is_function(found):
    return not inspect.isclass(found) and callable(found) and inspect.isroutine(inspect.unwrap(found))


def _kind(found):
    if isinstance(found, enum.Enum):
        return f"member {found.value!r}"
    if _is_function(found):
        return f"function {signatures.describe(found)}"
    if not (inspect.isclass(found) and _is_ours(found)):
        return "value"
    bases = [base for base in found.__bases__ if _is_ours(base) and not base.__name__.startswith("_")]
    signature = [signatures.describe(found)] if _has_own_constructor(found) else []
    return " ".join(["class", *signature, *(f"< {base.__module__}:{base.__qualname__}" for base in bases)])


def _is_ours(cls):
    return cls.__module__.partition(".")[0] in PACKAGES


def _has_own_constructor(cls):
    """A library's constructor is the library's to change."""
    ours = [vars(base) for base in cls.__mro__ if _is_ours(base)]
    written = any("__init__" in names or "__new__" in names for names in ours)
    return issubclass(cls, msgspec.Struct) or (written and not issubclass(cls, enum.Enum))


def _find(address):
    module, _, path = address.partition(":")
    found = import_module(module)
    for name in filter(None, path.split(".")):
        if (found := _member(found, name)) is MISSING:
            raise AttributeError(f"no {name!r}")
    return found


def _changes(found, kind, detail):
    match kind:
        case "value" if inspect.ismethod(found) and _is_ours(found):
            yield "was an attribute, and is a method"
        case "member" if repr(value := getattr(found, "value", found)) != detail:
            yield f"was {detail}, and is {value!r}"
        case "function" if not callable(found):
            yield "can't be called"
        case "function":
            yield from signatures.changes(detail, found)
        case "class" if not inspect.isclass(found):
            yield "is not a class"
        case "class":
            signature, *bases = (part.strip() for part in detail.split("<"))
            if signature:
                yield from signatures.changes(signature, found)
            for base in bases:
                with suppress(ImportError, AttributeError, TypeError):  # The base's own line reports these.
                    if not issubclass(found, _find(base)):
                        yield f"is not a subclass of {base}"
