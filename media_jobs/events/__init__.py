"""The log of who changed what. An event is added in the transaction that makes its change."""
