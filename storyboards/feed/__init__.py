"""The change feed: what an open page needs in order to catch up with an issue or a series."""
