"""A serializer's answer at a fraction of its cost, for answers that hold thousands of objects."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from rest_framework import serializers

Reader = Callable[[Any], Any]

#: These only turn a value into text, or into its own type. msgspec writes the same JSON without them.
_AS_THEY_ARE = (
    serializers.BooleanField,
    serializers.CharField,
    serializers.ChoiceField,
    serializers.DateTimeField,
    serializers.FloatField,
    serializers.IntegerField,
    serializers.JSONField,
    serializers.UUIDField,
)


def plain(serializer: serializers.Serializer[Any], **own: Reader) -> Reader:
    """Its `to_representation`, for msgspec to encode. A keyword gives a field another reader."""
    fields = {name: field for name, field in serializer.fields.items() if not field.write_only}
    readers = {name: read for name, field in fields.items() if (read := own.get(name) or _reader(field))}
    sources = {name: str(field.source) for name, field in fields.items() if name not in readers}
    # It gives a tuple only for two names or more, so there are two to spare.
    read_sources, in_order = attrgetter(*sources.values(), "__class__", "__class__"), dict.fromkeys(fields)

    def represent(instance: Any) -> dict[str, Any]:
        if isinstance(instance, dict):  # Stored JSON, which may leave keys out.
            if readers:
                return dict(serializer.to_representation(instance))
            return {name: instance[source] for name, source in sources.items() if source in instance}
        data = in_order.copy()
        data.update(zip(sources, read_sources(instance), strict=False))
        for name, read in readers.items():
            data[name] = read(instance)
        return data

    return represent


def _reader(field: Any) -> Reader | None:
    """None for a field that is only an attribute."""
    if isinstance(field, serializers.SerializerMethodField):
        method: Reader = getattr(field.parent, str(field.method_name))
        return method
    if not (convert := _converter(field)):
        return None
    read = attrgetter(field.source)
    return lambda instance: None if (value := read(instance)) is None else convert(value)


def _converter(field: Any) -> Reader | None:
    if isinstance(field, _AS_THEY_ARE):
        return None
    if isinstance(field, serializers.ListSerializer | serializers.ListField):
        each = _converter(field.child)
        return (lambda values: list(map(each, values))) if each else None
    return plain(field) if isinstance(field, serializers.Serializer) else field.to_representation
