"""This package lays a screen out as strokes and elements, and paints it with Pillow.

Other packages may use `fonts` and `alterations`.
"""
