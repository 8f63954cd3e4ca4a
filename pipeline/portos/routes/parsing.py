"""Reads a request's JSON, and checks it against one of `bodies`."""

import json
import math
import re
from collections.abc import Mapping
from itertools import islice
from typing import IO, Any

import msgspec
from django.core.exceptions import RequestDataTooBig
from rest_framework import parsers
from rest_framework.exceptions import ParseError

from media_jobs.common.errors import Invalid
from pipeline.portos.routes.writes.extras import check_storable

Document = dict[str, Any]

#: PortOS's own limit. Scripts send a whole storyboard at a time.
MAX_BYTES = 55 * 2**20
#: A value that takes three bytes in a body can take seventy in memory.
MAX_VALUES = 1_000_000

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
#: The start of one JSON value, with its key if it has one.
_VALUE = re.compile(rf'(?:{_STRING}\s*+:\s*+)?(?:{_STRING}|[\[{{]|[^\s,"\[\]{{}}]++)')


class DocumentParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise RequestDataTooBig
        try:
            text = data.decode(json.detect_encoding(data), "surrogatepass")
            _check_count(text)
            document = json.loads(text, parse_float=_number, parse_constant=_number)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not JSON: {error}") from None
        check_storable(document)
        return document


def _check_count(text: str) -> None:
    """Counts without building anything, and stops at the limit."""
    if len(text) > 2 * MAX_VALUES and next(islice(_VALUE.finditer(text), MAX_VALUES, None), None):
        raise Invalid(f"The body holds more than the limit of {MAX_VALUES:,} values.", limit=MAX_VALUES)


def _number(text: str) -> float:
    """JavaScript doesn't tell 4.0 from 4."""
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def checked(value: Any, schema: Any, *, at: str = "", strict: bool = True) -> Any:
    """The value, less the keys that the schema doesn't know. `at` is its dotted path in the body."""
    try:
        return msgspec.convert(value, schema, strict=strict)
    except msgspec.ValidationError as error:
        message, _, inner = str(error).partition(" - at `$")
        path = at + inner.rstrip("`").replace("[", ".").replace("]", "")
        raise refusal(path.lstrip("."), f"{message}.") from None


def refusal(path: str, message: str) -> Invalid:
    return Invalid(f"{path}: {message}".removeprefix(": "), fields={path: [message]})


def differences(sent: Mapping[str, Any], shown: Mapping[str, Any]) -> Document:
    return {key: value for key, value in sent.items() if key not in shown or shown[key] != value}
