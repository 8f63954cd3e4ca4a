"""Keeps every released import path working after its module has moved.

An old path gives the very module that the new path does, so `isinstance` and `patch("old.path")` work too.
This is the lowest of the three packages, so each of them can install the finder as it is imported.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

#: Each released path, and where its module is.
MOVED = {
    "media_jobs.audit": "media_jobs.monitoring.audit",
    "media_jobs.broker": "media_jobs.scheduling.broker",
    "media_jobs.claims": "media_jobs.execution.claims",
    "media_jobs.clock": "media_jobs.common.clock",
    "media_jobs.database": "media_jobs.common.database",
    "media_jobs.enqueue": "media_jobs.scheduling.enqueue",
    "media_jobs.errors": "media_jobs.common.errors",
    "media_jobs.fairness": "media_jobs.sweeper.fairness",
    "media_jobs.files": "media_jobs.filestore.files",
    "media_jobs.fonts": "media_jobs.imaging.fonts",
    "media_jobs.heartbeat": "media_jobs.execution.heartbeat",
    "media_jobs.inputs": "media_jobs.scheduling.inputs",
    "media_jobs.inspection": "media_jobs.filestore.inspection",
    "media_jobs.logs": "media_jobs.common.logs",
    "media_jobs.outages": "media_jobs.scheduling.outages",
    "media_jobs.overview": "media_jobs.monitoring.overview",
    "media_jobs.pictures": "media_jobs.imaging.pictures",
    "media_jobs.purging": "media_jobs.filestore.purging",
    "media_jobs.queues": "media_jobs.scheduling.queues",
    "media_jobs.recovery": "media_jobs.sweeper.recovery",
    "media_jobs.rendering": "media_jobs.execution.rendering",
    "media_jobs.republishing": "media_jobs.sweeper.republishing",
    "media_jobs.runner": "media_jobs.execution.runner",
    "media_jobs.s3": "media_jobs.filestore.s3",
    "media_jobs.slots": "media_jobs.scheduling.slots",
    "media_jobs.statistics": "media_jobs.common.statistics",
    "media_jobs.storage": "media_jobs.filestore.storage",
    "media_jobs.takes": "media_jobs.execution.takes",
    "media_jobs.text": "media_jobs.common.text",
    "media_jobs.thumbnails": "media_jobs.filestore.thumbnails",
    "media_jobs.typeset": "media_jobs.imaging.typeset",
    "media_jobs.video": "media_jobs.imaging.video",
    "media_jobs.workers": "media_jobs.monitoring.workers",
    "pipeline.errors": "pipeline.web.errors",
    "pipeline.health": "pipeline.web.health",
    "pipeline.metrics": "pipeline.web.metrics",
    "pipeline.proxy": "pipeline.web.proxy",
    "pipeline.request_limits": "pipeline.web.request_limits",
    "storyboards.access": "storyboards.accounts.access",
    "storyboards.audit": "storyboards.records.audit",
    "storyboards.board.throttle": "storyboards.accounts.throttle",
    "storyboards.drafting": "storyboards.rendering.drafting",
    "storyboards.feed.snapshots": "storyboards.feed.cursors",
    "storyboards.options": "storyboards.rendering.options",
    "storyboards.owners": "storyboards.rendering.owners",
    "storyboards.prompts.rewrites": "storyboards.refining.rewrites",
    "storyboards.reading": "storyboards.rendering.reading",
    "storyboards.exporters.footage": "media_jobs.imaging.footage",
    "storyboards.services.accounts": "storyboards.accounts.users",
    "storyboards.services.batches": "storyboards.rendering.batches",
    "storyboards.services.canon": "storyboards.revisions.canon",
    "storyboards.services.comics": "storyboards.revisions.comics",
    "storyboards.services.conflicts": "storyboards.revisions.conflicts",
    "storyboards.services.creation": "storyboards.records.creation",
    "storyboards.services.deletion": "storyboards.records.deletion",
    "storyboards.services.editing": "storyboards.records.editing",
    "storyboards.services.exports": "storyboards.exporters.exports",
    "storyboards.services.extras": "pipeline.portos.routes.writes.extras",
    "storyboards.services.invitations": "storyboards.accounts.invitations",
    "storyboards.services.members": "storyboards.accounts.members",
    "storyboards.services.ordering": "storyboards.records.ordering",
    "storyboards.services.outlines": "pipeline.portos.routes.writes.outlines",
    "storyboards.services.password_resets": "storyboards.accounts.password_resets",
    "storyboards.services.records": "storyboards.records.lookups",
    "storyboards.services.refinement": "storyboards.refining.refinement",
    "storyboards.services.renders": "storyboards.rendering.renders",
    "storyboards.services.renumbering": "storyboards.records.renumbering",
    "storyboards.services.scripts": "storyboards.revisions.scripts",
    "storyboards.services.stored_board": "storyboards.revisions.stored_board",
    "storyboards.services.suggestions": "storyboards.refining.suggestions",
    "storyboards.services.takes": "storyboards.rendering.takes",
    "storyboards.services.timelines": "storyboards.conforming.timelines",
    "storyboards.services.validation": "storyboards.records.validation",
    "storyboards.snapshots": "storyboards.exporters.capture",
    "storyboards.surfaces": "storyboards.rendering.surfaces",
}


class _Finder(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever `sys.modules` holds once the loader has run.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


_FINDER = _Finder()


def keep_old_paths() -> None:
    # First, so that a file which an earlier release left behind can't stand in for the module.
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
