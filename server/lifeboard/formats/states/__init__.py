"""What only rules of many states need: their files, their letters, and macrocell's trees of states."""
