"""A form that tells what its user changed from what someone else has changed since it was opened.

A browser sends every field. So the form carries a digest of each as it was shown, and a field that comes
back the same takes the value that is stored now.
"""

import hashlib
import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.functional import cached_property


class _Field(forms.BoundField):
    form: "TouchedForm"

    @property
    def data(self) -> Any:
        return self.stored if self.name in self.form.untouched else self.sent

    @property
    def sent(self) -> Any:
        return super().data

    @property
    def stored(self) -> Any:
        """In the shape that the widget would send it."""
        value, widget = self.field.prepare_value(self.initial), self.field.widget
        return widget.decompress(value) if isinstance(widget, forms.MultiWidget) else value


class TouchedForm(forms.ModelForm[Any]):
    bound_field_class = _Field

    seen_values = forms.CharField(widget=forms.HiddenInput, required=False, label="")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.untouched: set[str] = set()
        #: The fields that the sender's page had.
        self.shown: set[str] = set()
        if self.instance._state.adding:
            return
        seen = dict(parse_qsl(self.data.get("seen_values", "")))
        self.shown, stored = set(seen), {}
        for name, field in self.fields.items():
            if name in self.initial:
                bound = _Field(self, field, name)
                stored[name] = _digest(field.widget, bound.stored)
                if name in seen and seen[name] == _digest(field.widget, bound.sent):
                    self.untouched.add(name)
        self.initial["seen_values"] = urlencode(stored)
        if self.is_bound:  # If the form comes back, it shows what is stored now.
            self.overwrite("seen_values", self.initial["seen_values"])

    def overwrite(self, name: str, value: Any) -> None:
        """Replace a value that was sent."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[name] = value  # type: ignore[index]

    @cached_property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name not in self.untouched]


def _digest(widget: forms.Widget, value: Any) -> str:
    return hashlib.sha256(ascii(_as_sent(widget, value)).encode()).hexdigest()[:16]


def _as_sent(widget: forms.Widget, value: Any) -> Any:
    """The same for a value and for what a browser makes of it."""
    widget = getattr(widget, "widget", widget)  # Admin wraps those of relations.
    if isinstance(widget, forms.MultiWidget):
        return [_as_sent(*pair) for pair in zip(widget.widgets, value, strict=True)]
    if isinstance(widget, forms.CheckboxInput):
        return bool(value)
    shown: Any = widget.format_value(value) or ""
    if isinstance(shown, list):
        return sorted(shown)
    return re.sub(r"\r\n?|\n", "\n" if isinstance(widget, forms.Textarea) else "", shown)
