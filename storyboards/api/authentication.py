from django.contrib.auth.models import User
from rest_framework import authentication
from rest_framework.authtoken.models import Token

# Every request from a program asks this.
USER_BY_TOKEN = """
SELECT auth_user.* FROM auth_user JOIN authtoken_token token ON token.user_id = auth_user.id
WHERE token.key = %s AND auth_user.is_active
"""


class TokenAuthentication(authentication.TokenAuthentication):
    """DRF's, with a quicker look-up for a good token. DRF still says what is wrong with a bad one."""

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        for user in User.objects.raw(USER_BY_TOKEN, [key]):
            return user, Token(key=key, user=user)
        return super().authenticate_credentials(key)
