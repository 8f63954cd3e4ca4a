"""The REST API. A view checks access, parses, calls one service, and formats."""
