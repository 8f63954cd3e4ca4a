"""Which queues this machine is set up to serve. A worker that took the others' jobs could only fail them."""

from collections.abc import Iterable

from django.conf import settings

from media_jobs.backends import get_backend
from media_jobs.backends.chat import get_chat
from media_jobs.common.errors import Invalid
from storyboards.refining.refinement import QUEUE as REFINEMENTS


def split_queues(queues: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """Those that can be served here, and what each of the others lacks. Raises if there are only others."""
    problems = {queue: _setup_problem(queue) for queue in queues}
    served = [queue for queue, problem in problems.items() if not problem]
    left = {queue: problem for queue, problem in problems.items() if problem}
    if left and not served:
        causes = " ".join(f"For {queue}, {problem}." for queue, problem in left.items())
        raise Invalid(f"A worker here can serve none of the queues that it was asked for. {causes}")
    return served, left


def _setup_problem(queue: str) -> str | None:
    if queue == REFINEMENTS:
        return get_chat().server.endpoint.problem
    if queue not in settings.SHOTLOCK_BACKENDS:
        return None
    try:
        return get_backend(queue).setup_problem()
    except Exception as error:  # Another package's back end must not keep the rest from being served.
        return f"its back end can't be loaded ({type(error).__name__}: {error})"
