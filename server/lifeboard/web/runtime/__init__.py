"""Threads, process settings and the listening socket."""
