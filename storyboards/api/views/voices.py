from django.conf import settings
from rest_framework.request import Request
from rest_framework.response import Response

from media_jobs.backends import get_backend
from storyboards.api.serializers.speech import VoicesSerializer
from storyboards.api.views.base import View


class VoicesView(View):
    serializer_class = VoicesSerializer

    def get(self, request: Request) -> Response:
        """The voices that a character can be given."""
        name = settings.SHOTLOCK_SPEECH_BACKEND
        backend = get_backend(name)
        voices = {"backend": name, "voices": backend.voices(), "defaults": backend.default_voices()}
        return Response(self.get_serializer(voices).data)
