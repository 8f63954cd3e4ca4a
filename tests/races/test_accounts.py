"""Changes to who may do what, made at the same moment."""

import pytest
from django.contrib.auth.models import User
from django.db import transaction

from media_jobs.common.errors import Conflict
from storyboards.accounts.invitations import accept_invitation, invite
from storyboards.accounts.members import check_others_own, remove_member, set_role
from storyboards.accounts.users import keeping_an_admin
from tests.races.threads import start, until_blocked_or_done

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_admins_cannot_deactivate_each_other():
    ada, bo = (User.objects.create_superuser(name, password="a long pass phrase") for name in ("ada", "bo"))

    def deactivate(user):
        with keeping_an_admin():
            User.objects.filter(pk=user.pk).update(is_active=False)

    with transaction.atomic():
        deactivate(ada)
        second = until_blocked_or_done(start(lambda: deactivate(bo)))
    assert isinstance(second.exception(30), Conflict)
    assert User.objects.get(is_active=True) == bo


def test_an_owner_cannot_leave_while_the_other_is_being_deactivated(series, owner):
    bo = User.objects.create_user("bo")
    set_role(series_id=series.pk, user=bo, role="owner")
    with transaction.atomic():
        check_others_own(bo)
        User.objects.filter(pk=bo.pk).update(is_active=False)
        leaving = until_blocked_or_done(start(lambda: remove_member(series_id=series.pk, user=owner)))
    assert isinstance(leaving.exception(30), Conflict)


def test_an_invitation_does_not_undo_a_promotion(series, owner):
    bo = User.objects.create_user("bo")
    _, token = invite(series_id=series.pk, role="viewer", by=owner)
    with transaction.atomic():
        set_role(series_id=series.pk, user=bo, role="owner")
        joining = until_blocked_or_done(start(lambda: accept_invitation(token=token, user=bo)))
    joining.result(30)
    assert bo.memberships.get().role == "owner"
