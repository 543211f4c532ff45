"""Boards on disk, in SQLite. docs/reference/storage.md describes the format, which later releases must go on reading."""
