"""What the clients do, and what they are told."""
