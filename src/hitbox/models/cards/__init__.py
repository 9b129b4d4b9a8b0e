"""This package reads and checks model cards, and writes the prompts that they describe."""
