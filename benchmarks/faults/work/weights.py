"""How often a client does each thing."""

from collections.abc import Collection

from benchmarks.faults.work import cutting, rendering, reviewing, writing
from benchmarks.faults.work.clients import Action, Client

WEIGHTS: dict[Action, int] = {
    writing.edit: 22,
    Client.read: 6,
    writing.move: 8,
    writing.restore: 6,
    writing.delete: 2,
    writing.read_board: 2,
    writing.import_draft: 2,
    rendering.render: 20,
    rendering.speak: 4,
    rendering.cancel: 5,
    rendering.pick: 4,
    rendering.upload: 4,
    rendering.batch: 2,
    rendering.set_budget: 2,
    rendering.thumbnail: 2,
    reviewing.review: 7,
    reviewing.comment: 5,
    reviewing.read_comments: 1,
    reviewing.save_version: 1,
    cutting.recut: 5,
    cutting.import_timeline: 3,
}
ACTIONS = {action.__name__.replace("_", "-"): action for action in WEIGHTS}


def favouring(names: Collection[str]) -> dict[Action, int]:
    """Those come ten times as often, so that a short run meets their races."""
    return WEIGHTS | {ACTIONS[name]: 10 * WEIGHTS[ACTIONS[name]] for name in names}
