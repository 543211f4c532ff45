"""The routes for lessons: writing them, printing them, running them, and their results."""
