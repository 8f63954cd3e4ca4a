"""The fields for every list that a request may hold."""

from typing import Any

from rest_framework import serializers

from storyboards.records.lists import LIST_FIELDS, room_in, validate_length

#: Wrong entries that one answer names.
MAX_ERRORS = 20


class BoundedList(serializers.ListField):
    """DRF's own checks `max_length` last, when it has already kept an error for every wrong entry."""

    def room(self, count: int) -> int:
        assert self.max_length is not None
        return self.max_length

    def run_child_validation(self, data: Any) -> list[Any]:
        validate_length(data, self.room(len(data)))
        entries, errors = [], {}
        for index, entry in enumerate(data):
            try:
                entries.append(self.child.run_validation(entry))
            except serializers.ValidationError as error:
                errors[index] = error.detail
                if len(errors) == MAX_ERRORS:
                    break
        if errors:
            raise serializers.ValidationError(errors)  # type: ignore[arg-type]
        return entries


class JSONMap(serializers.JSONField):
    """A JSON object in a field of a form that carries a file."""

    def __init__(self, *, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.most = most

    def to_internal_value(self, data: Any) -> Any:
        try:
            value = super().to_internal_value(data)
        except RecursionError:
            self.fail("invalid")
        if isinstance(value, dict):
            validate_length(value, self.most)
        return value


class RecordList(BoundedList):
    """A list that a record holds. To edit a record, give the serializer its `id` in the context."""

    parent: Any

    def bind(self, field_name: str, parent: Any) -> None:
        super().bind(field_name, parent)
        # Not as `max_length`, since an answer may hold a longer one.
        self.help_text = f"{self.help_text or ''} At most {LIST_FIELDS[field_name]:,}.".lstrip()

    def room(self, count: int) -> int:
        name, stored = str(self.field_name), None
        if count > LIST_FIELDS[name] and self.parent.partial:
            stored = self.parent.Meta.model.objects.filter(pk=self.context.get("id")).first()
        return room_in(stored, name)
