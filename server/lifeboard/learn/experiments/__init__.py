"""Experiments: many random soups, each run until it settles, and what they leave."""
