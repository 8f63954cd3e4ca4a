"""What a prompt is worded from, beyond its brief's layout. None of it is hashed."""

from media_jobs.backends.orders import Staging, Value
from storyboards.prompts.bible import Entry


class Facts(Value, frozen=True):
    #: The picture, or a page's first.
    staging: Staging
    #: Who is seen, the most important first.
    cast: tuple[Entry, ...] = ()
    #: What kind of picture it is, such as a cover, in whole sentences.
    form: tuple[str, ...] = ()
