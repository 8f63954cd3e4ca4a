from functools import cache, partial
from typing import ClassVar

import pgtrigger
from django.db import models


class Tracked(models.Model):
    """A row that records which transaction last changed it, so that readers can ask what is new.

    A trigger fills the column in. Unlike a timestamp or a counter, a transaction id can be compared with
    a snapshot, so a slow commit is never missed, and writers share no row to wait on.
    """

    #: If given, an update that changes none of these fields is not news.
    news_fields: ClassVar[tuple[str, ...]] = ()

    changed_in = models.BigIntegerField(default=0, editable=False)

    class Meta:
        abstract = True

    @classmethod
    @cache  # The apps can become ready twice, and only the same triggers may be registered again.
    def triggers(cls) -> list[pgtrigger.Trigger]:
        """Registered for each subclass when the apps are ready, so `makemigrations` writes them."""
        stamp = partial(
            pgtrigger.Trigger,
            when=pgtrigger.Before,
            func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
        )
        if not cls.news_fields:
            return [stamp(name="track", operation=pgtrigger.Insert | pgtrigger.Update)]
        is_news = pgtrigger.AnyChange(*cls.news_fields)
        return [
            stamp(name="track_insert", operation=pgtrigger.Insert),
            stamp(name="track_update", operation=pgtrigger.Update, condition=is_news),
        ]
