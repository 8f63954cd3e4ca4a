"""Forms that come back, as they were filled in, with a service's refusal."""

from typing import Any, ClassVar

from django import forms

from media_jobs.common.errors import ShotlockError
from storyboards.admin.list_fields import ListInput
from storyboards.admin.touched import TouchedForm
from storyboards.records.editing import EditConflict
from storyboards.records.lists import room_in


class ServiceForm(TouchedForm):
    #: Why a service turned down this very submission. The form comes back with it, as it was filled in.
    refusal: ClassVar[ShotlockError | None] = None

    def clean(self) -> dict[str, Any] | None:
        if self.refusal:
            raise forms.ValidationError(self.explain(self.refusal))
        return super().clean()

    def explain(self, refusal: ShotlockError) -> list[str]:
        return [refusal.message]

    def validate_unique(self) -> None:
        """Uniqueness can only be checked under a lock, so the services do it."""


class RecordForm(ServiceForm):
    seen_revision = forms.IntegerField(widget=forms.HiddenInput, label="")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen_revision"] = self.instance.revision
        if isinstance(self.refusal, EditConflict):  # They have now been told, so the next save counts.
            self.overwrite("seen_revision", self.refusal.context["revision"])
        for name, field in self.fields.items():
            if isinstance(field, ListInput):
                field.most = room_in(self.instance, name)
        if self.instance._state.adding:
            for name in self.fields.keys() & {"label", "number", "duration_frames"}:
                self.fields[name].required = False

    def explain(self, refusal: ShotlockError) -> list[str]:
        if not isinstance(refusal, EditConflict):
            return super().explain(refusal)
        current = refusal.context["current"]
        return [
            f"{refusal.message} Your version is below. Save again to replace theirs in the fields that you "
            "changed. The rest stays as they left it.",
            *(f"Their {self[name].label.lower()}: {current[name]}" for name in refusal.context["fields"]),
        ]
