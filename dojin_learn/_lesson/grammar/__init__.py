"""The one grammar of formulas, `[[sums]]` and typed numbers. `parser.py` has its rules."""
