"""What a 1920×1080 view of the plane costs, by what lies under and around it: python -m tests.benchmarks.rendering"""

import lifeboard
from lifeboard.life.geometry import View, log2_scale_to_fit
from lifeboard.rooms.frames.encoding import encode_frame
from tests.benchmarks.peers import golly_file, ms, row, seconds, soup, table

COLUMNS, ROWS = 1920, 1080


def soup_on_plane(side):
    board = lifeboard.loads("x = 0, y = 0\n!")
    board.engine.paste(soup(side), 0, 0)
    return board


def measured(board, log2_scale):
    """Seconds to render the middle of the board, and to render and encode it."""
    x, y, width, height = board.bounds
    column, row = (x + width // 2 >> log2_scale) - COLUMNS // 2, (y + height // 2 >> log2_scale) - ROWS // 2
    view = View(column << log2_scale, (row << log2_scale) + board.engine.anchor[1], COLUMNS, ROWS, log2_scale)
    works = lambda: board.engine.render(view), lambda: encode_frame(board, view, status=None)
    return [min(seconds(work) for _ in range(9)) for work in works]


def main():
    small, large, metapixel = soup_on_plane(2048), soup_on_plane(8192), lifeboard.load(golly_file("metapixel-p216-gun"))
    whole = log2_scale_to_fit(metapixel.bounds, COLUMNS, ROWS)
    cases = [("soup", small, 0), ("soup", large, 0), ("soup", large, 1), ("soup", large, 2)]
    cases += [("metapixel", metapixel, log2_scale) for log2_scale in (0, 2, 4, 6, whole)]
    table("pattern", "population", "cells a pixel", "render", "whole frame", "beside the first")
    first = measured(small, 0)[1]
    for name, board, log2_scale in cases:
        render, frame = measured(board, log2_scale)
        row(name, f"{board.population:,}", f"{4**log2_scale:,}", ms(render), ms(frame), f"{frame / first:.1f}×")


if __name__ == "__main__":
    main()
