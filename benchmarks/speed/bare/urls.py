import uuid

from celery import current_app
from django.db import transaction
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.speed.bare.models import Target, Work
from pipeline import urls


@api_view(["POST"])
def enqueue(request: Request, pk: int) -> Response:
    """Takes the same token as Shotlock's routes, and then only locks, inserts, updates and publishes."""
    with transaction.atomic():
        target = Target.objects.select_for_update().get(pk=pk)
        work = Work.objects.create(id=uuid.uuid4(), target=target)
        Target.objects.filter(pk=pk).update(job=work.pk)
        current_app.send_task("nothing", args=(str(work.pk),), task_id=str(work.pk), queue="bare")
    return Response({"id": work.pk}, 202)


urlpatterns = [path("bare/<int:pk>/", enqueue), *urls.urlpatterns]
