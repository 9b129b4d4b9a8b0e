"""Measures what should cost nothing: a neutral condition, a smaller image, another language."""
