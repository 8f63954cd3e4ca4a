"""Turns a target's text into what a back end is given. Nothing here writes."""
