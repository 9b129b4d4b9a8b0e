"""Computes figures from rows. All are seeded, and none depends on the order of the rows."""
