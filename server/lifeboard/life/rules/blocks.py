"""A block: a cell and the eight around it, as a number of nine bits. A rule gives each of the 512 a fate.

The bits are in reading order, with the top left cell the highest, as in Golly's MAP rules.
"""

from collections.abc import Iterator

BLOCKS = range(512)
BIT_AT = {(x, y): 256 >> 3 * (y + 1) + x + 1 for y in (-1, 0, 1) for x in (-1, 0, 1)}
"""By a cell's offset from the centre."""
CENTRE, NEIGHBOURS, SIDES = 0b000_010_000, 0b111_101_111, 0b010_101_010

# Alan Hensel's names for the shapes that live neighbours make, however they are turned or mirrored.
# A shape of five or more has the letter of the shape that its dead neighbours make.
_PICTURES = """
1c    1e
#..   .#.
...   ...
...   ...

2a    2c    2e    2i    2k    2n
##.   #.#   .#.   ...   #..   ..#
...   ...   #..   #.#   ..#   ...
...   ...   ...   ...   ...   #..

3a    3c    3e    3i    3j    3k    3n    3q    3r    3y
##.   #.#   .#.   ###   .##   .#.   #.#   .##   #..   #..
#..   ...   #.#   ...   #..   ..#   #..   ...   #.#   ..#
...   #..   ...   ...   ...   #..   ...   #..   ...   #..

4a    4c    4e    4i    4j    4k    4n    4q    4r    4t    4w    4y    4z
###   #.#   .#.   #.#   .#.   ##.   ###   .##   ##.   #..   .##   #.#   ..#
#..   ...   #.#   #.#   #.#   ..#   ...   ..#   #.#   #.#   #..   ..#   #.#
...   #.#   .#.   ...   #..   #..   #..   #..   ...   #..   #..   #..   #..
"""


def _turned(cells: list[tuple[int, int]]) -> Iterator[int]:
    """The blocks that these cells make, in all eight orientations."""
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        yield sum(BIT_AT[x, y] for x, y in cells)
        yield sum(BIT_AT[-x, y] for x, y in cells)


def _shapes() -> dict[int, str]:
    shapes = {0: "0", NEIGHBOURS: "8"}
    for paragraph in _PICTURES.strip().split("\n\n"):
        for name, *rows in zip(*map(str.split, paragraph.splitlines()), strict=True):
            for block in _turned([(x, y) for x, y in BIT_AT if rows[y + 1][x + 1] == "#"]):
                shapes[block] = name
                if block.bit_count() < 4:
                    shapes[block ^ NEIGHBOURS] = f"{8 - block.bit_count()}{name[1]}"
    return shapes


_SHAPES = _shapes()
SHAPES_OF_COUNT = [sorted({name for name in _SHAPES.values() if name[0] == str(count)}) for count in range(9)]


def shape_of(block: int) -> str:
    """The count of live neighbours and then, unless that is 0 or 8, a letter: "2a"."""
    return _SHAPES[block & NEIGHBOURS]
