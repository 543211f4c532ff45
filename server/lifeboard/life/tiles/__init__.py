"""Tiles: the engine for rules of many states, and for edges that are joined with a twist or a shift."""
