"""What a large board costs: open pages, reading it, and a new draft."""
