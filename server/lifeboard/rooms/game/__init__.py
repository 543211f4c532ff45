"""One board in play: its edits, history and pace."""
