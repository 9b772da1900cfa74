"""Each module has `measure()`, which gives rows of (what, figure). docs/benchmarks.md has the results."""
