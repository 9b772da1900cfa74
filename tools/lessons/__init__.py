"""Builds notebooks/ from lessons/. See docs/writing-lessons.md."""


class SourceError(Exception):
    """A fault in a lesson's source."""
