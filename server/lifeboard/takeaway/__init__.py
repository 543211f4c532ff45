"""Files that leave the room: a board, a lesson or a gallery as one web page, and the hand-ins that come back."""
