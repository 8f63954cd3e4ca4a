"""What divides a script into scenes, beyond the headings that `sluglines` knows by their first word."""
