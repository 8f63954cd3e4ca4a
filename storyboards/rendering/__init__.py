"""What can be rendered, asking for it, and choosing among the takes."""
