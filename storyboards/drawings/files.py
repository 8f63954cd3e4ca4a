"""An import's pictures and sounds: checking them, storing them, and making them takes."""

import base64
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from uuid import UUID

from media_jobs.backends.orders import Medium
from media_jobs.common.errors import Invalid
from media_jobs.execution.takes import staging
from media_jobs.filestore.conversion import for_browsers
from media_jobs.filestore.inspection import inspect
from media_jobs.imaging.pictures import open_picture
from media_jobs.models import Take
from media_jobs.scheduling.slots import lock_slots
from storyboards.drawings.merging import Landing
from storyboards.models import Issue, Shot
from storyboards.prompts.bible import Bible
from storyboards.rendering.reading import in_issue, targets
from storyboards.rendering.surfaces import SURFACES, Surface

_THUMBNAIL = (128, 128)


def check(landing: Landing, *, thumbnail: bool) -> None:
    """Refuse what storing it would refuse."""
    medium = _surface(landing).medium
    with _naming(landing), landing.content.open() as file, for_browsers(file, medium) as content:
        inspect(content, medium, uploaded=True)
        if thumbnail and medium == Medium.IMAGE:
            open_picture(content, within=_THUMBNAIL).save(jpeg := BytesIO(), "JPEG")
            landing.placement.thumbnail = base64.b64encode(jpeg.getvalue()).decode()


class Stage(ExitStack):
    """Files in storage, waiting for a transaction. Those that have not become takes go when it is left."""

    def __init__(self) -> None:
        super().__init__()
        self._adders: dict[tuple[int, str], Callable[[UUID, str], Take]] = {}

    def lacks(self, landings: Iterable[Landing]) -> list[Landing]:
        return [landing for landing in landings if _key(landing) not in self._adders]

    def store(self, landings: Iterable[Landing]) -> None:
        """Call this outside any transaction, so that a crash leaves the files on the sweeper's list."""
        for landing in landings:
            with _naming(landing), landing.content.open() as file:
                self._adders[_key(landing)] = self.enter_context(staging(file, _surface(landing).medium))

    def land(self, issue: Issue, landings: Sequence[Landing]) -> None:
        """The shots must be saved and locked, since each take records the words that it goes with."""
        rows = targets(Shot, slots=False).filter(pk__in={landing.shot for landing in landings})
        shots, bible = {shot.pk: shot for shot in in_issue(issue, rows)}, Bible(issue.series)
        lock_slots([_surface(landing).slot_id(shots[landing.shot]) for landing in landings])
        for landing in landings:
            surface, shot = _surface(landing), shots[landing.shot]
            self._adders[_key(landing)](surface.slot_id(shot), surface.fingerprint(shot, bible))


def _surface(landing: Landing) -> Surface:
    return SURFACES[Shot.role(landing.field)]


def _key(landing: Landing) -> tuple[int, str]:
    return id(landing.sheet), landing.field


@contextmanager
def _naming(landing: Landing) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{landing.sheet.name}: {error.message} Nothing was imported.") from error
