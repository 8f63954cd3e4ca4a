from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from pipeline.web.proxy import Handler


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Ready means that the database answers. Requests are accepted while the broker is down."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is not answering"}, status=503)
    return JsonResponse({"status": "ok"})


def answer_probes(get_response: Handler) -> Handler:
    """Comes before the checks of host and scheme, since a probe asks by address and in plain HTTP."""
    return lambda request: healthz(request) if request.path_info == "/healthz" else get_response(request)
