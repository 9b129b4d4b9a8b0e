"""Coordinate frames: what a model is shown, and the way from its numbers back to the screen."""
