"""Programs for developers: benchmarks, training and the lesson builder."""
