"""This package collects people's judgements of items, and measures how far they agree.

Other packages may use `page` and `agreement`.
"""
