"""Boards on disk, in SQLite. Later releases must go on reading its format: docs/contributing/store-format.md."""
