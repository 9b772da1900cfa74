"""Builds notebooks/ from the folder sources/. See docs/writing-lessons.md."""


class SourceError(Exception):
    """A fault in a lesson's source."""
