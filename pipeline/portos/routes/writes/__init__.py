"""Documents, as calls of the services. A value that is sent back as it was shown is no change."""
