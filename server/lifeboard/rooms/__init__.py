"""The rules of a room: its boards, its people and their commands. Nothing here does I/O or reads a clock."""
