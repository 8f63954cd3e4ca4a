"""Readers that turn a writer's file into plain data. They touch no database."""
