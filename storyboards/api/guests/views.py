from uuid import UUID

from django.conf import settings
from django.views.decorators.debug import sensitive_variables
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from storyboards import limits
from storyboards.api.guests.base import COOKIE, GuestView, LinkView
from storyboards.api.serializers.requests import Body
from storyboards.guests import actions, feedback, rates, visits
from storyboards.guests.rounds import changes_for
from storyboards.guests.showing import describe_cover, describe_version
from storyboards.models import Verdict
from storyboards.review.comments_authors import label_of


class _Token(Body):
    token = serializers.CharField(allow_blank=True)


class _Entry(_Token):
    name = serializers.CharField(allow_blank=True)
    password = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)


class _Content(Body):
    text = serializers.CharField(required=False, allow_blank=True)
    marks = serializers.JSONField(required=False)


class _Comment(_Content):
    target = serializers.UUIDField()
    take = serializers.UUIDField(required=False, allow_null=True)
    parent = serializers.UUIDField(required=False, allow_null=True)  # type: ignore[assignment]


class _Verdict(Body):
    verdict = serializers.ChoiceField([Verdict.APPROVED, Verdict.RETAKE])
    #: Up to all of a scene's: its shots' frames, its still and its video.
    takes = serializers.ListField(
        child=serializers.UUIDField(), allow_empty=False, max_length=limits.SHOTS_PER_SCENE + 2
    )


class DoorView(LinkView):
    @sensitive_variables()
    def post(self, request: Request, link: UUID) -> Response:
        """What to ask for. Behind a password, even the title is kept back."""
        found = visits.unlock(link, self.body(_Token)["token"])
        rates.count_request(rates.READS, link_id=link, address=self.address)
        cover = None if found.password else describe_cover(found)
        return Response({"needs_password": bool(found.password), "cover": cover})


class PassView(LinkView):
    @sensitive_variables()
    def post(self, request: Request, link: UUID) -> Response:
        visit = visits.enter(link_id=link, address=self.address, **self.body(_Entry))
        response = Response(status=204)
        response.set_cookie(
            COOKIE,
            visits.pass_for(visit),
            max_age=visits.lifetime_of_pass(visit),
            path=self.cookie_path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Strict",
        )
        return response

    def delete(self, request: Request, link: UUID) -> Response:
        response = Response(status=204)
        response.delete_cookie(COOKIE, self.cookie_path, samesite="Strict")
        return response


class VersionView(GuestView):
    def get(self, request: Request, link: UUID) -> Response:
        terms = self.visit.link
        return Response(
            {
                "guest": label_of(self.visit.guest),
                "may_approve": terms.may_approve,
                "expires_at": terms.expires_at,
                "version": describe_version(terms),
                "changes": changes_for(terms).comparison,
            }
        )


class FeedbackView(GuestView):
    def get(self, request: Request, link: UUID) -> Response:
        comments = [feedback.describe_comment(each, self.visit) for each in feedback.comments_for(self.visit)]
        return Response({"comments": comments, "verdicts": feedback.describe_verdicts(self.visit.link)})


class CommentsView(GuestView):
    rate = rates.COMMENTS

    def post(self, request: Request, link: UUID) -> Response:
        key = request.headers.get("Idempotency-Key", "")
        comment = actions.add_comment(self.visit, idempotency_key=key, **self.body(_Comment))
        return Response(feedback.describe_comment(comment, self.visit), 201)


class CommentView(GuestView):
    rate = rates.COMMENTS

    def patch(self, request: Request, link: UUID, pk: UUID) -> Response:
        comment = actions.edit_comment(self.visit, pk, **self.body(_Content))
        return Response(feedback.describe_comment(comment, self.visit))

    def delete(self, request: Request, link: UUID, pk: UUID) -> Response:
        actions.delete_comment(self.visit, pk)
        return Response(status=204)


class VerdictsView(GuestView):
    rate = rates.VERDICTS

    def post(self, request: Request, link: UUID) -> Response:
        """Answers with how each of those takes now stands."""
        asked = self.body(_Verdict)
        actions.review_takes(self.visit, **asked)
        return Response(feedback.describe_verdicts(self.visit.link, of=asked["takes"]))
