"""Links that open one version to people with no account, and all that those guests may see and do."""
