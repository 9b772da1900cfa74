"""The program that makes the weights of `bots.expert`: `python -m tools.training`."""
