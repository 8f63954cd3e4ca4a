"""Serializers parse and format. They never save: a whole-row save would erase concurrent writes."""
