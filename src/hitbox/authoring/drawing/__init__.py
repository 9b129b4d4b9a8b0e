"""Generated screens: laid out as strokes and elements, then painted with Pillow."""
