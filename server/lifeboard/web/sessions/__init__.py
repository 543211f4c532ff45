"""The rooms and boards that are in memory, and the loops that run them."""
