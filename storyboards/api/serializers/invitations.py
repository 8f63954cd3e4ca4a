"""Invitations and password resets."""

from rest_framework import serializers

from storyboards.api.serializers.requests import Body
from storyboards.models import Role


class InvitationSerializer(Body):
    id = serializers.UUIDField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    invited_by = serializers.CharField(source="invited_by.username", read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)


class LinkSerializer(Body):
    url = serializers.CharField(help_text="It works once, and is shown only here.")
