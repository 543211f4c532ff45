"""When boards are saved, and how they get to the store and back."""
