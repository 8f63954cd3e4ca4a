"""Words a brief for a model. Nothing here is hashed, so better wording makes no take stale."""
