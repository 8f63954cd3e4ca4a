"""JSON in and out. Half of a surrogate pair is legal in JSON, but can be neither stored nor sent as UTF-8."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

import msgspec
from rest_framework import parsers, renderers
from rest_framework.exceptions import ParseError
from rest_framework.utils import encoders

from media_jobs.common.text import SURROGATE, printable
from storyboards.records.validation import invalid_fields


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            document = super().parse(stream, media_type, parser_context)
            _refuse_surrogates(document)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
        return document


def _refuse_surrogates(document: Any) -> None:
    try:
        msgspec.json.encode(document)  # Far quicker than the search below.
    except UnicodeEncodeError:
        path = printable(".".join(next(_surrogates_in(document)))) or "body"
        raise invalid_fields({path: ["This holds half of a surrogate pair."]}) from None


def _surrogates_in(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    if isinstance(value, str) and SURROGATE.search(value):
        yield path
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _surrogates_in(key, (*path, str(key)))
            yield from _surrogates_in(inner, (*path, str(key)))


class _Encoder(encoders.JSONEncoder):
    def encode(self, value: Any) -> str:
        text = super().encode(value)
        return text if text.isascii() else printable(text)


class PlainData(dict[str, Any]):
    """A large answer for msgspec to encode. It holds JSON's own types, ids and times."""


class Encoded(NamedTuple):
    """An answer that is JSON already."""

    body: bytes


class JSONRenderer(renderers.JSONRenderer):
    """An error or a report may quote text that the parser has not seen, such as a file's."""

    encoder_class = _Encoder

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        if isinstance(data, Encoded):
            return data.body
        if isinstance(data, PlainData):
            with suppress(UnicodeEncodeError):
                return msgspec.json.encode(data)
        return bytes(super().render(data, accepted_media_type, renderer_context))
