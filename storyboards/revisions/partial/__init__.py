"""Importing what may hold only some of a board, such as a shot list. It omits and reorders nothing."""
