"""The HTTP server of `serve`. An event loop waits for clients, so that Django's threads never do."""
