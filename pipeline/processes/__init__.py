"""The long-running processes, and the supervisor that `serve` and `board` run them under."""
