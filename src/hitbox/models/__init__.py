"""A card describes a model, a backend reaches it, and its replies are read in the card's frame.

Other packages may use `backends`, `cards`, `frames` and `replies`.
"""
