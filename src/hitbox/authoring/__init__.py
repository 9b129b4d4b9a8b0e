"""This package makes and checks items: it draws or captures a screen, mines pairs, and audits them.

Other packages may use `generation`, `actions`, `capture`, `audit`, `overlay`, `annotation`,
`chance` and `drawing`.
"""
