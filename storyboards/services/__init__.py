"""Every write. The API, admin, pages and commands parse, call one of these, and format.

Locks are always taken in this order, and by primary key within each kind:

    series, seasons, issues, scenes, shots, pages, panels, covers, characters, places, slots, jobs, takes

A transaction takes all of its row locks before it changes a position. Changing the order of a list needs
its issue's lock. An edit or a stamp locks only its own target. No lock is held across a render.

Services don't check access. Their callers do, through `storyboards.access`.
"""
