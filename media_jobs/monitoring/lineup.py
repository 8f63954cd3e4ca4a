"""The order in which waiting jobs will start, as far as the database can tell."""

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When, Window
from django.db.models.functions import Now, RowNumber

from media_jobs.models import ASKED_ORDER, TURN, Job, Outage, Priority, Status


def in_running_order(jobs: QuerySet[Job]) -> QuerySet[Job]:
    """The queued ones: by band and then as their messages were sent, and last those that are held up."""
    paused = Exists(Outage.objects.filter(queue=OuterRef("queue")))
    held = Case(
        When(waiting_on__isnull=False, published_at=None, then=3),
        When(paused, then=2),
        When(run_after__gt=Now(), then=1),
        default=0,
    )
    # A pause voids the messages, and the sweeper sends new ones in the order of asking.
    sent = Case(When(~Q(paused), then="published_at")).asc(nulls_last=True)
    return jobs.filter(status=Status.QUEUED).order_by(held, "priority", *_turns(held), sent, *ASKED_ORDER)


def _turns(held: Case) -> list[Case]:
    """Where several series have batches in one queue, the round in which each job's turn comes."""
    batched = Job.objects.filter(status=Status.QUEUED, priority__gt=Priority.SINGLE)
    rivals = batched.values_list("queue").annotate(Count("series_key", distinct=True))
    shared = [queue for queue, count in rivals if count > 1]
    backlog: list[F | Case] = [F("queue"), F("series_key"), F("priority"), held]
    place = Window(RowNumber(), partition_by=backlog, order_by=ASKED_ORDER)
    turn = When(priority=Priority.BATCH, queue__in=shared, then=(place - 1) / TURN)
    return [Case(turn, default=0)] if shared else []
