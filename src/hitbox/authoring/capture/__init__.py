"""This package makes scenes and items from web pages and from desktop programs.

Other packages may use `recipe`, `collecting` and `browser`.
"""
