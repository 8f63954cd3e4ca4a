"""The process that brings every accepted job to a final state."""
