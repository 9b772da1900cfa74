"""The record of what pupils did: events that are only ever added, and all that is worked out from them."""
