"""Takes' files: checking, storing, shrinking and purging them."""
