"""What the views share: access, parsing, and the routes that every record has."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, ClassVar, TypeVar, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from media_jobs.common.errors import Gone, Invalid, NotFound
from media_jobs.models import Job
from storyboards.accounts import access
from storyboards.api.pagination import Whole
from storyboards.api.schema import IDEMPOTENCY_KEY
from storyboards.api.serializers.jobs import JobSerializer
from storyboards.api.serializers.requests import ListFilterSerializer
from storyboards.api.unknown_fields import UNKNOWN_FIELDS, unknown_fields
from storyboards.models import Record, Role
from storyboards.prompts.bible import Bible
from storyboards.records.deletion import delete, restore
from storyboards.records.editing import edit
from storyboards.records.lookups import find, not_found
from storyboards.rendering import reading
from storyboards.rendering.surfaces import Target, surfaces_of
from storyboards.rendering.verdicts import standings

Serializer = type[serializers.Serializer[Any]]

F = TypeVar("F", bound=Callable[..., Any])

#: Shared, because making a serializer takes several times as long as using it.
_JOB = JobSerializer()


def lists(serializer: Serializer, filters: Serializer = ListFilterSerializer) -> Callable[[F], F]:
    """Tells the schema that a route answers with a list."""
    return extend_schema(parameters=[filters], responses=serializer(many=True))


def creates(serializer: Serializer, body: Serializer | None = None) -> Callable[[F], F]:
    """Tells the schema that a route answers 201."""
    return extend_schema(request=body or serializer, responses={201: serializer})


def queues(body: Serializer | None) -> Callable[[F], F]:
    """Tells the schema that a route answers 202, with a job."""
    return extend_schema(request=body, parameters=[IDEMPOTENCY_KEY], responses={202: JobSerializer})


class View(GenericAPIView[Any]):
    pagination_class: Any = Whole
    lookup_value_converter = "str"  # So that a malformed id gets the same answer as an unknown one.
    #: The most bytes that a request may carry, where that is more than Django's usual limit.
    body_limit: int | None = None
    #: The fields of the body that this request's route has read.
    known_fields: Container[str] = ()

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def role_needed(self) -> Role:
        return Role.VIEWER if self.request.method in SAFE_METHODS else Role.EDITOR

    @property
    def idempotency_key(self) -> str:
        return self.request.headers.get("Idempotency-Key", "")

    def path_id(self, missing: NotFound) -> UUID:
        try:
            return UUID(self.kwargs["pk"])
        except ValueError:
            raise missing from None

    def reach(self, model: type[Record], role: Role | None = None) -> UUID:
        """The id in the path, if the user may do this to that record."""
        record_id = self.path_id(not_found(model, self.kwargs["pk"]))
        access.authorize(self.user, model, record_id, role or self.role_needed)
        return record_id

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Gone) and self.request.method in SAFE_METHODS:  # Only a write can conflict.
            exc = NotFound(exc.message, code=exc.code.replace("STALE_TARGET", "NOT_FOUND"), deleted=True)
        return super().handle_exception(exc)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        is_accepted_write = request.method not in SAFE_METHODS and response.status_code < 400
        if is_accepted_write and (names := unknown_fields(request, self.known_fields)):
            response[UNKNOWN_FIELDS] = names
        return super().finalize_response(request, response, *args, **kwargs)

    def body(self, serializer: Serializer, *, partial: bool = False) -> dict[str, Any]:
        reader = serializer(data=self.request.data, partial=partial, context={"id": self.kwargs.get("pk")})
        self.known_fields = reader.fields
        return _parse(reader)

    def query(self, serializer: Serializer) -> dict[str, Any]:
        return _parse(serializer(data=self.request.query_params))

    def fields(self, serializer: Serializer, *, partial: bool = False) -> dict[str, Any]:
        """A record's fields from the body, under the names that the services use."""
        fields = {
            name.removesuffix("_id"): value for name, value in self.body(serializer, partial=partial).items()
        }
        if not partial:
            fields.pop("revision", None)
        return fields

    def listed(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """The live rows, or with ?deleted=true those that can be restored."""
        if self.query(ListFilterSerializer)["deleted"]:
            return rows.filter(deleted_at__isnull=False, deleted_with=None)
        return rows.filter(deleted_at=None)

    def show(self, serializer: Serializer, record: Record, status: int = 200) -> Response:
        context: dict[str, Any] = {"request": self.request}
        if surfaces_of(type(record)):
            # Someone may have deleted it since our write, which still succeeded.
            record = reading.find_target(type(record), record.pk, deleted_too=True)
            context |= slot_states([record], Bible(reading.series_of(cast(Target, record))))
        return Response(serializer(record, context=context).data, status)

    def show_list(self, serializer: Serializer, rows: Iterable[Any], bible: Bible | None = None) -> Response:
        """Targets need their series' `bible`, to tell which takes are stale."""
        page = self.paginate_queryset(cast(Any, rows)) or []
        context = {"request": self.request} | (slot_states(page, bible) if bible else {"stale": set()})
        return self.get_paginated_response(serializer(page, many=True, context=context).data)

    def accepted(self, job: Job) -> Response:
        return Response(_JOB.to_representation(job), 202)


class RecordViewSet(ViewSetMixin, View):
    model: ClassVar[type[Record]]
    serializer_class: Serializer
    #: Who may delete and restore.
    keeper = Role.EDITOR
    #: The first view set that named each model.
    by_model: ClassVar[dict[type[Record], type["RecordViewSet"]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "model" in vars(cls):
            cls.by_model.setdefault(cls.model, cls)

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.show(self.serializer_class, find(self.model, self.reach(self.model)))

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change only the fields that are named."""
        record_id = self.reach(self.model)
        changes = self.fields(self.serializer_class, partial=True)
        revision = changes.pop("revision", None)
        return self.show(self.serializer_class, edit(self.model, record_id, changes, revision=revision))

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete it with all that it holds, and cancel their jobs. It can be restored."""
        delete(self.model, self.reach(self.model, self.keeper))
        return Response(status=204)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, pk: str) -> Response:
        """Undo a delete."""
        record_id = self.reach(self.model, self.keeper)
        self.authorize_restore()
        return self.show(self.serializer_class, self.bring_back(record_id))

    def bring_back(self, record_id: UUID) -> Record:
        return restore(self.model, record_id)

    def authorize_restore(self) -> None:
        """For a kind of record whose keeper needs more than their role."""


def read_upload(file: UploadedFile, *, limit: int) -> bytes:
    if (file.size or 0) > limit:
        raise Invalid(f"The file is larger than the limit of {limit / 2**20:g} MB.")
    data: bytes = file.read()
    return data


def _parse(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def slot_states(records: Sequence[Record], bible: Bible) -> dict[str, Any]:
    """What `SlotSerializer` needs beyond the slots themselves."""
    targets = list(reading.with_parts(records))
    return {"stale": reading.stale_slots(targets, bible), "standings": standings(targets)}
