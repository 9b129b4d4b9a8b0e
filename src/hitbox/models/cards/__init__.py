"""Model cards: all that decides a model's score, as data."""
