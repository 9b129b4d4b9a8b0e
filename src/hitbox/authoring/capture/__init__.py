"""This package makes scenes and items from web pages, which it reads in a real browser.

Other packages may use `recipe` and `collecting`.
"""
