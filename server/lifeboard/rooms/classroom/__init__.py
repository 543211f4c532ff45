"""What the people in a room are doing, where that seats each of them, and what each is told."""
