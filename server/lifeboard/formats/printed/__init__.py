"""Boards as programs print them: rectangles in any two signs.

`lists` and `lines` find the blocks of rows in a text, `cells` splits the rows, `signs` says which cells are dead,
`boards` makes rectangles of them, and `opening` makes a pattern of the first.
"""
