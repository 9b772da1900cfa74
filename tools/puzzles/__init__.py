"""Mines puzzles from games between bots. docs/puzzles.md says how they are chosen."""
