"""Each widget fills a pane of a page, and asks questions about what it holds.

A widget's `name` picks its markup in page/widgets.html, and its behaviour in page/behaviour.js.
"""
