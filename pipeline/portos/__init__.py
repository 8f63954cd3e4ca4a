"""All that knows PortOS: reading an install, importing it, its owner strings and its HTTP routes."""
