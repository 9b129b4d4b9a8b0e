"""Test whether a vision-language model can click the right thing on a screenshot."""

from hitbox.models.frames.spaces import parse_click

__all__ = ["parse_click"]
