"""What pages are sent of a board, and how often."""
