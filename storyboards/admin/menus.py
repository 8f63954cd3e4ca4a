"""Menus of records. Names need not be unique, and a budget or a member must go to the right series."""

from collections import Counter
from typing import Any

from django import forms


class RecordMenu(forms.Select):
    """Choices that would read the same also show how their ids begin."""

    def optgroups(self, *args: Any, **kwargs: Any) -> Any:
        groups = super().optgroups(*args, **kwargs)
        options = [option for _, members, _ in groups for option in members]
        uses = Counter(option["label"] for option in options)
        for option in options:
            if uses[option["label"]] > 1:
                option["label"] = f"{option['label']} ({str(option['value'])[:8]})"
        return groups
