"""Turns index-addressed documents into rows with UUIDs, and back, and word matches into links.

It is frozen: data migrations run it. It is handed its model classes, and imports no other part of Shotlock,
so that a migration does the same whatever the models become. `migrate_portos` hands it the live ones.
A change to how an id is derived would make a second import duplicate everything.
"""
