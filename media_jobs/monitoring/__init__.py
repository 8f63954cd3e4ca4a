"""How the queues and workers stand, and whether the invariants hold. It only reads."""
