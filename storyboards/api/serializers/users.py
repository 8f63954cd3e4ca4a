"""Accounts, as an admin sees them."""

from rest_framework import serializers

from storyboards.api.serializers.requests import Body


class UserSerializer(Body):
    username = serializers.CharField(read_only=True)
    admin = serializers.BooleanField(source="is_superuser", read_only=True)
    active = serializers.BooleanField(source="is_active", read_only=True)
    may_start_series = serializers.BooleanField(
        help_text="And restore one. An admin may, whatever this says."
    )
