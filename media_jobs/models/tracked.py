from django.db import models


class Tracked(models.Model):
    """A row that records which transaction last changed it, so that readers can ask what is new.

    A trigger fills the column in. Unlike a timestamp or a counter, a transaction id can be compared with
    a snapshot, so a slow commit is never missed, and writers share no row to wait on.
    """

    changed_in = models.BigIntegerField(default=0, editable=False)

    class Meta:
        abstract = True
