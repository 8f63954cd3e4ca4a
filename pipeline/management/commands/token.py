from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from storyboards.accounts.users import issue_token


class Command(BaseCommand):
    help = "Print a user's API token. The user is created if there is none of that name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USER")
        parser.add_argument("--admin", action="store_true", help="Let this user reach every series.")

    def handle(self, *, username: str, admin: bool, **options: Any) -> None:
        self.stdout.write(issue_token(username=username, admin=admin))
