"""The hosts of a part: a notebook's widget, a web page and the app."""
