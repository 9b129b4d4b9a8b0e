"""A run folder holds what a run owes and what it got. Nothing outside this package writes one.

Other packages may use `folder`, `importers`, `merge`, `row`, `run` and `screenshots`.
"""
