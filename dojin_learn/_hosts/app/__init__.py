"""The app's host of parts: Python in a worker of the page itself. docs/hosts.md has the whole of it."""
