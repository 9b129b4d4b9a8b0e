"""A frame says what a model is shown, and leads from its numbers back to the screen."""
