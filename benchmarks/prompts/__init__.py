"""What prompts say, and what an upgrade does to them."""
