"""Runs a student's function on the boards that it is handed, and reports what happened. It gives no verdict.

The page runs this package in Pyodide, and `lifeboard.mark` in its caller's Python. So it imports only itself and the
standard library. Its replies have the fields of the structs in `marking/messages.py`.
"""
