// A clip is a piece of pattern that is not on the board: cells as offsets from its top left corner.

/**
 * @typedef {[number, number][]} Offsets
 * @typedef {"left" | "right" | "flip_x" | "flip_y"} Turn
 */

/** @param {Offsets} cells */
export const sizeOf = (cells) => [0, 1].map((axis) => cells.reduce((most, cell) => Math.max(most, cell[axis] + 1), 0));

/** @param {Offsets} cells */
export function rectSize(cells) {
  const [width, height] = sizeOf(cells).map(BigInt);
  return { width, height };
}

/**
 * @param {Offsets} cells
 * @param {Turn} turn
 * @returns {Offsets}
 */
export function turned(cells, turn) {
  const [right, bottom] = sizeOf(cells).map((length) => length - 1);
  /** @type {Record<Turn, (cell: [number, number]) => [number, number]>} */
  const places = {
    left: ([x, y]) => [y, right - x],
    right: ([x, y]) => [bottom - y, x],
    flip_x: ([x, y]) => [right - x, y],
    flip_y: ([x, y]) => [x, bottom - y],
  };
  return cells.map(places[turn]);
}

/**
 * The cells, moved so that they touch the top and the left.
 * @param {Offsets} cells
 * @returns {Offsets}
 */
export function atOrigin(cells) {
  const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity));
  return cells.map(([x, y]) => [x - left, y - top]);
}

/**
 * RLE is written here, not by the server, because Safari copies only text that is ready at the key press.
 * @param {Offsets} cells
 * @param {string} rule
 */
export function rleOf(cells, rule) {
  const tight = atOrigin(cells).sort((one, other) => one[1] - other[1] || one[0] - other[0]);
  let [letters, atX, atY] = ["", 0, 0];
  for (const [x, y] of tight) {
    letters += `${"$".repeat(y - atY)}${"b".repeat(y > atY ? x : x - atX)}o`;
    [atX, atY] = [x + 1, y];
  }
  const body = `${letters.replace(/b{2,}|o{2,}|\${2,}/g, (run) => run.length + run[0])}!`;
  const [width, height] = sizeOf(tight);
  return `x = ${width}, y = ${height}, rule = ${rule}\n${body.replace(/.{0,69}\D/g, "$&\n")}`;
}
