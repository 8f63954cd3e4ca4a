"""Checks the values that someone wants to write, whichever way they came in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models

from media_jobs.common.errors import Conflict, Invalid
from media_jobs.common.text import UNSTORABLE
from media_jobs.models import Preset
from storyboards import limits
from storyboards.models import Costume, Issue, Item, Peopled, Prop, Record, Scene, Season, Series, Shot, Track
from storyboards.records.lists import LIST_FIELDS, room_in, validate_length

#: The fields that list other records' ids.
_LINKS: dict[str, type[Record]] = {"props": Prop, "scenes": Scene}


def invalid_fields(errors: Mapping[str, list[str]]) -> Invalid:
    message = " ".join(f"{name}: {' '.join(messages)}" for name, messages in errors.items())
    return Invalid(message, fields=dict(errors))


def clean(record: Record, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values as they should be stored, keyed by column attribute, or raise `Invalid`."""
    cleaned, errors = {}, {}
    for name, value in values.items():
        try:
            if name not in record.editable:
                raise ValidationError("This field can't be edited.")
            field = record._meta.get_field(name)
            assert isinstance(field, models.Field)
            cleaned[field.attname] = _clean(record, field, value)
        except ValidationError as error:
            errors[name] = error.messages
    if errors:
        raise invalid_fields(errors)
    return cleaned


def assign(record: Record, values: Mapping[str, Any]) -> None:
    """Fill in a record that has not been saved yet."""
    for attribute, value in clean(record, values).items():
        setattr(record, attribute, value)
    if isinstance(record, Peopled) and "characters" in values:
        record.cast_guessed = record.is_blank


def check_room_for_track(issue_id: UUID) -> None:
    if Track.objects.live().filter(issue=issue_id).count() >= limits.TRACKS_PER_ISSUE:
        raise Invalid(f"An issue may have {limits.TRACKS_PER_ISSUE} tracks. Delete one first.")


def _clean(record: Record, field: "models.Field[Any, Any]", value: Any) -> Any:
    if field.is_relation:
        key = value.pk if isinstance(value, Record | Preset) else models.UUIDField().to_python(value)
        if key and key != getattr(record, field.attname):
            _check_relation(record, key)
        return key
    if field.name in LIST_FIELDS and isinstance(value, list | tuple):
        validate_length(value, room_in(record, field.name))
    if field.name in _LINKS:
        return _clean_links(record, field.name, value)
    value = field.clean(_tidy(value), record)
    if isinstance(field, models.JSONField):
        for validator in field.validators:  # Django skips them for "" and {}.
            validator(value)
    if field.max_length and len(value) > field.max_length:  # Django skips this for a TextField.
        raise ValidationError(f"This is longer than the limit of {field.max_length:,} characters.")
    return value


def _clean_links(record: Record, name: str, value: Any) -> list[UUID]:
    """Only new ids are checked, so a link to something deleted never blocks an edit."""
    if not isinstance(value, list | tuple) or None in value:
        raise ValidationError("Give a list of ids.")
    ids: list[UUID] = list(dict.fromkeys(models.UUIDField().to_python(key) for key in value))
    if new := set(ids) - set(getattr(record, name)):
        model = _LINKS[name]
        series_id = record.series_id if isinstance(record, Costume) else cast(Item, record).issue.series_id
        if model.objects.filter(pk__in=new, **{model.series_path: series_id}).count() < len(new):
            raise ValidationError(f"Choose {name} of the same series.")
    return ids


def _tidy(value: Any, depth: int = 0) -> Any:
    """Browsers send CRLF line ends, which must not count as an edit."""
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ValidationError("This holds a NUL character or half of a surrogate pair.")
        return value.replace("\r\n", "\n")
    if depth < 3 and isinstance(value, list | tuple):  # Anything deeper is refused for its shape.
        return [_tidy(entry, depth + 1) for entry in value]
    if depth < 3 and isinstance(value, dict):
        return {key: _tidy(entry, depth + 1) for key, entry in value.items()}
    return value


def _check_relation(record: Record, key: UUID) -> None:
    if isinstance(record, Series):
        if not Preset.objects.live().filter(pk=key).exists():
            raise ValidationError("There is no such preset. It may have been deleted.")
    elif isinstance(record, Issue):
        if not Season.objects.live().filter(pk=key, series=record.series_id).exists():
            raise ValidationError("Choose a season of the same series.")
    elif isinstance(record, Track):
        if not Shot.objects.live().filter(pk=key, issue=record.issue_id).exists():
            raise ValidationError("Choose a shot of the same issue. That one may have been deleted.")
    elif isinstance(record, Shot):
        scene = record.scene
        earlier = models.Q(scene__position__lt=scene.position) | models.Q(
            scene=scene, position__lt=record.position
        )
        if not Shot.objects.live().filter(earlier, pk=key, issue=record.issue_id).exists():
            raise ValidationError("Choose an earlier shot of the same issue.")
        if _leads_to(record, key):
            raise ValidationError("That shot starts from this one, directly or through others.")


def _leads_to(shot: Shot, key: UUID | None) -> bool:
    """After a move, an earlier shot may continue a later one."""
    linked = Shot.objects.live().filter(issue=shot.issue_id).exclude(continues=None)
    if not linked.filter(continues=shot.pk).exists():
        return False
    sources = dict(linked.values_list("pk", "continues"))
    while key and key != shot.pk:
        key = sources.pop(key, None)
    return key is not None


_DUPLICATES = {
    "one_preset_of_a_name": "There is already a preset of that name.",
    "one_character_of_a_name": "The series already has a character of that name.",
    "one_place_of_a_name": "The series already has a place of that name.",
    "one_prop_of_a_name": "The series already has a prop of that name.",
    "one_cover_per_side_of_an_issue": "The issue already has that cover.",
    "one_cover_per_side_of_a_season": "The season already has that cover.",
}


@contextmanager
def duplicates_refused() -> Iterator[None]:
    """Turn the violation of a unique constraint into a refusal. Use it outside the transaction."""
    try:
        yield
    except IntegrityError as error:
        constraint = getattr(getattr(error.__cause__, "diag", None), "constraint_name", None)
        if constraint not in _DUPLICATES:
            raise
        raise Conflict(_DUPLICATES[constraint], code="PIPELINE_DUPLICATE") from None
