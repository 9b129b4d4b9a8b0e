"""This package runs a desktop program on a private display, and reads its accessibility tree."""
