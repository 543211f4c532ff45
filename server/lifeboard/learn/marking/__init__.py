"""Marking a student's `game_of_life`. It runs in their browser; the server makes its boards and judges the results."""
