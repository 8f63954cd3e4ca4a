"""Rows, as the documents that PortOS answers with."""
