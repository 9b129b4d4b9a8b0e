"""This package makes items that drag or place a caret, and proves each by doing it in a browser.

Other packages may use `generation`.
"""
