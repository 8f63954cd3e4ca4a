import io

from django.core.management import call_command
from rest_framework.authtoken.models import Token


def user_of_token(*args):
    call_command("token", *args, stdout=(output := io.StringIO()))
    return Token.objects.get(key=output.getvalue().splitlines()[-1]).user


def test_the_last_line_is_the_token_and_later_users_are_admins_only_on_request(db):
    users = [user_of_token("ana"), user_of_token("ben"), user_of_token("cy", "--admin")]
    assert [(user.username, user.is_superuser) for user in users] == [
        ("ana", True),
        ("ben", False),
        ("cy", True),
    ]
