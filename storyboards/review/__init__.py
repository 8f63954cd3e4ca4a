"""Review and sign-off: comments, approvals, versions and guest links."""
