// A clip is a piece of pattern that is not on the board: cells as offsets from its top left corner.

/**
 * @typedef {number[][]} Offsets Each is x, y and, if it is from a rule of many states, its state.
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
 * @param {import("../net/protocol.js").NamedState[]} states The rule's states. One that has a direction is turned too.
 * @returns {Offsets}
 */
export function turned(cells, turn, states) {
  const [right, bottom] = sizeOf(cells).map((length) => length - 1);
  /** @type {Record<Turn, (cell: number[]) => number[]>} */
  const places = {
    left: ([x, y]) => [y, right - x],
    right: ([x, y]) => [bottom - y, x],
    flip_x: ([x, y]) => [right - x, y],
    flip_y: ([x, y]) => [x, bottom - y],
  };
  return cells.map((cell) => [
    ...places[turn](cell),
    ...cell.slice(2).map((state) => states[state - 1]?.turned[turn] ?? state),
  ]);
}

/** Hexagons turn by a sixth. @type {(cells: Offsets, turn: Turn) => Offsets} */
export const turnedHexagons = (cells, turn) =>
  atOrigin(
    cells.map(([x, y, ...state]) => [
      ...{ left: [y, y - x], right: [x - y, x], flip_x: [y - x, y], flip_y: [x - y, -y] }[turn],
      ...state,
    ]),
  );

/**
 * The cells, moved so that they touch the top and the left.
 * @param {Offsets} cells
 * @returns {Offsets}
 */
export function atOrigin(cells) {
  const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity));
  return cells.map(([x, y, ...state]) => [x - left, y - top, ...state]);
}

/** States 1 to 24 are A to X, the next 24 are pA to pX, and so on. @param {number} state */
const lettersOf = (state) =>
  " pqrstuvwxy"[Math.floor((state - 1) / 24)].trim() + String.fromCharCode(65 + ((state - 1) % 24));

/** @param {Offsets} cells */
export const highestState = (cells) => cells.reduce((most, [, , state = 1]) => Math.max(most, state), 1);

/**
 * RLE is written here, not by the server, because Safari copies only text that is ready at the key press.
 * @param {Offsets} cells
 * @param {string} rule
 */
export function rleOf(cells, rule) {
  const tight = atOrigin(cells).sort((one, other) => one[1] - other[1] || one[0] - other[0]);
  let [letters, atX, atY] = ["", 0, 0];
  for (const [x, y, state] of tight) {
    letters += `${"$".repeat(y - atY)}${(state ? "." : "b").repeat(y > atY ? x : x - atX)}${state ? lettersOf(state) : "o"}`;
    [atX, atY] = [x + 1, y];
  }
  const body = `${letters.replace(/([p-y]?.)\1*/g, (run, one) => (run === one ? run : run.length / one.length + one))}!`;
  const [width, height] = sizeOf(tight);
  return `x = ${width}, y = ${height}, rule = ${rule}\n${body.replace(/.{0,69}[^0-9p-y]/g, "$&\n")}`;
}
