"""The commands for one learner. Each module has `add_arguments(parser)` and `run(args)`."""
