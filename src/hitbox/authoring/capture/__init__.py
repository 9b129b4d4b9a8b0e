"""Scenes from web pages, read in a real browser."""
