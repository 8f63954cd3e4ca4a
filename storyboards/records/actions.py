"""The actions that this app adds to the log. Webhooks may subscribe to whatever is declared."""

from media_jobs.events.actions import declare
from storyboards.models import Item, tree


def declare_actions() -> None:
    for model in tree.kinds():
        moved = ["moved"] if issubclass(model, Item) else []
        declare(str(model._meta.model_name), "created", "edited", "deleted", "restored", *moved)
    declare("issue", "imported", "fitted")
    declare("scene", "resolved")
    declare("shot", "resolved", "split", "merged", "unmerged")
    declare("take", "approved", "sent_back", "review_withdrawn", "copied", "moved")
    declare("refinement", "suggested", "applied", "dismissed", "reverted")
    declare("comment", "created", "edited", "resolved", "reopened", "deleted")
    declare("version", "created", "deleted")
    declare("link", "created", "opened", "withdrawn")
    declare("logo", "removed")
    declare("budget", "nearly_spent")
    declare("member", "added", "edited", "removed")
    declare("invitation", "created", "accepted", "withdrawn")
    declare("user", "created", "edited", "deleted", "password_set", "reset_link_made")
    declare("group", "created", "edited", "deleted")
    declare("token", "issued", "revoked")
