"""Finding, locking, adding, editing, ordering and deleting the records of a series.

Locks are always taken in this order, and by primary key within each kind:

    series, seasons, issues, scenes, shots, pages, panels, covers, characters, places, slots, jobs, takes

A transaction takes all of its row locks before it changes a position. Changing the order of a list needs
its issue's lock. An edit or a stamp locks only its own target. No lock is held across a render.
"""
