"""The form fields for a record's lists. Each counts its entries before it checks any."""

from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.forms.fields import InvalidJSONInput

from media_jobs.common.text import SURROGATE
from storyboards.records.lists import validate_length

#: A longer list, from before there were limits, is read-only here. It could make the form too large to send.
MAX_SHOWN = 10_000


class ListInput(forms.Field):
    #: The form sets this, since it depends on the record.
    most: int


class NamesInput(ListInput, SimpleArrayField):
    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            validate_length(range(value.count(self.delimiter) + 1), self.most)
        return super().to_python(value)


class DialogueInput(ListInput, forms.JSONField):
    def to_python(self, value: Any) -> Any:
        try:
            speeches = super().to_python(value)
        except RecursionError:
            raise forms.ValidationError("The JSON is nested too deeply.") from None
        if isinstance(speeches, list):
            validate_length(speeches, self.most)
        return speeches

    def bound_data(self, data: Any, initial: Any) -> Any:
        """What can't be written out again comes back as it was typed."""
        try:
            value = super().bound_data(data, initial)
            return InvalidJSONInput(data) if SURROGATE.search(self.prepare_value(value)) else value
        except RecursionError:
            return InvalidJSONInput(data)
