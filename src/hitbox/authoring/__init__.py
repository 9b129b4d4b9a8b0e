"""Making datasets from scenes: draw or capture a screen, mine its pairs, and check them."""
