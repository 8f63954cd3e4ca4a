"""PortOS's HTTP routes, as a layer over `storyboards.services`. See docs/portos-api.md.

`bodies` checks a request, `lookup` turns its ids and indexes into UUIDs, `writes` turns a document into
calls of the services, and `shapes` turns rows back into documents.
"""
