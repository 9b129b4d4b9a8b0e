"""Analysis turns a run's rows into one summary, and takes every decision on the way: whether a
score is sound or withheld, what each check says, and the exit code. It needs no model.

Other packages may use `analyse`, `curves`, `figures`, `frame_audit`, `gate`, `leaderboard`,
`robustness`, `score_table`, `statistics`, `summary` and `wording`.
"""
