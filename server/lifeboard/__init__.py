"""Conway's Game of Life. These names are the public surface; docs/reference.md describes them."""

from lifeboard.board import Board, from_array, load, loads, soup
from lifeboard.errors import PatternError
from lifeboard.learn.marking.autograder import mark
from lifeboard.life.in_place import game_of_life
from lifeboard.life.memory import limit_memory

__all__ = ["Board", "PatternError", "from_array", "game_of_life", "limit_memory", "load", "loads", "mark", "soup"]
