from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from storyboards.admin.base import ReadOnlyAdmin
from storyboards.models import Review
from storyboards.review.approvals import withdraw_reviews


@admin.register(Review)
class ReviewAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "slot", "verdict", "reviewer")
    list_filter = ("verdict",)
    list_select_related = ("slot",)
    search_fields = ("reviewer", "=slot__target_key", "=slot__issue_key")
    ordering = ("-created_at",)
    fields = ("slot", "take", "verdict", ("reviewer", "created_at"), "seen", "version_key")
    actions = ["withdraw"]

    @admin.action(description="Put their slots back to unreviewed")
    def withdraw(self, request: HttpRequest, reviews: QuerySet[Review]) -> None:
        self.apply(request, reviews, lambda review: withdraw_reviews(slot_id=review.slot_id), "Withdrew")
