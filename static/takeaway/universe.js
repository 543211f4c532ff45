// The cells of an exported board, and how they advance. This is the only place where a browser works out a generation.
//
// It knows no rule by name: each cell goes through a decision tree, which asks the states around it one by one. Nor does
// it know any kind of edge: it is given the ring of cells just outside the board, each with the cell that it copies.
// Cells are kept in tiles of 16 × 16. A tile is worked out only if it, or one beside it, has just changed.

/** @import { BoardData, RuleData } from "../net/protocol.js" */

/** @typedef {{column: number, row: number, cells: Uint8Array, population: number}} Tile */
/** @typedef {{tiles: Map<number, Tile>, passed: number}} Snapshot */

// server/lifeboard/takeaway/boards.py has the same three numbers.
const SIDE = 16;
const MAX_TILES = 8192;
const MAX_REACH = 2 ** 28;
const STRIDE = SIDE + 2;
const AROUND = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [across, down]));
const EMPTY = new Uint8Array(SIDE * SIDE);

/** @type {(column: number, row: number) => number} */
const keyOf = (column, row) => row * 2 ** 26 + column;

export class Universe {
  /** The generations that have passed since the board was exported. */
  passed = 0;
  /** The tiles that have live cells. A tile's cells are replaced and never changed, so snapshots share them. @type {Map<number, Tile>} */
  #tiles = new Map();
  /** The tiles that have changed since the last generation began. @type {Map<number, Tile>} */
  #changed = new Map();
  /** The tiles that hold the ring, which are no part of the board. @type {Map<number, Uint8Array>} */
  #rims = new Map();
  #padded = new Uint8Array(STRIDE * STRIDE);
  #board;
  #branches;
  #distances;
  #root;

  /**
   * @param {BoardData} board
   * @param {RuleData} rule
   */
  constructor(board, { branches, cells, states }) {
    this.#board = board;
    this.#branches = Uint32Array.from(branches);
    this.#distances = Int32Array.from(cells, ([x, y]) => x + y * STRIDE);
    this.#root = branches.length - states;
    for (const [column, row, text] of board.tiles)
      this.#put(
        column,
        row,
        Uint8Array.from(text, (letter) => letter.charCodeAt(0) - 48),
      );
  }

  get population() {
    let count = 0;
    for (const tile of this.#tiles.values()) count += tile.population;
    return count;
  }

  /** The x, y, width and height of the live cells, or null if there are none. */
  get bounds() {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const tile of this.#tiles.values()) {
      const [x, y] = [tile.column * SIDE, tile.row * SIDE];
      if (x > left && y > top && x + SIDE <= right && y + SIDE <= bottom) continue;
      eachLiveCell(tile, (x, y) => {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + 1);
        bottom = Math.max(bottom, y + 1);
      });
    }
    return this.#tiles.size ? [left, top, right - left, bottom - top] : null;
  }

  /** @returns {Snapshot} */
  snapshot() {
    return { tiles: new Map(this.#tiles), passed: this.passed };
  }

  /** @param {Snapshot} snapshot */
  restore({ tiles, passed }) {
    this.#changed = new Map([...this.#tiles, ...tiles]);
    [this.#tiles, this.passed] = [new Map(tiles), passed];
  }

  /**
   * Call `visit` for each live cell. It is also called for some that are just outside the rectangle.
   * @param {(x: number, y: number, state: number) => void} visit
   */
  eachCell(visit, left = -Infinity, top = -Infinity, right = Infinity, bottom = Infinity) {
    for (const tile of this.#tiles.values()) {
      const [x, y] = [tile.column * SIDE, tile.row * SIDE];
      if (x + SIDE > left && y + SIDE > top && x < right && y < bottom) eachLiveCell(tile, visit);
    }
  }

  /**
   * Returns false, and changes nothing, if the board would be too large.
   * @param {number[][]} cells The x, y and state of each.
   */
  paint(cells) {
    /** @type {Map<number, [number, number, Uint8Array]>} */
    const painted = new Map();
    for (const [x, y, state] of cells) {
      if (Math.max(Math.abs(x), Math.abs(y)) > MAX_REACH) return false;
      const [column, row, key] = [x >> 4, y >> 4, keyOf(x >> 4, y >> 4)];
      const tile = painted.get(key) ?? [column, row, (this.#tiles.get(key)?.cells ?? EMPTY).slice()];
      tile[2][(y & 15) * SIDE + (x & 15)] = state;
      painted.set(key, tile);
    }
    return this.#putAll([...painted.values()]);
  }

  /** Advance one generation. Returns false, and changes nothing, if the board would be too large. */
  step() {
    /** @type {Map<number, number[]>} */
    const due = new Map();
    for (const { column, row } of [...this.#changed.values(), ...this.#joinEdges()])
      for (const [across, down] of AROUND) due.set(keyOf(column + across, row + down), [column + across, row + down]);
    /** @type {[number, number, Uint8Array][]} */
    const changes = [];
    for (const [column, row] of due.values()) {
      const cells = this.#next(column, row);
      if (cells) changes.push([column, row, cells]);
    }
    const wasDue = this.#changed;
    this.#changed = new Map();
    if (this.#putAll(changes)) return Boolean(++this.passed);
    this.#changed = wasDue;
    return false;
  }

  /**
   * For each cell of a rectangle in reading order, the 3 × 3 cells around it as nine bits, with the top left one highest.
   * @type {(left: number, top: number, width: number, height: number) => Uint16Array}
   */
  blocksIn(left, top, width, height) {
    const [blocks, { ring }] = [new Uint16Array(width * height), this.#board];
    /** @type {(x: number, y: number) => void} */
    const count = (x, y) => {
      for (const [at, [across, down]] of AROUND.entries()) {
        const [column, row] = [x - across - left, y - down - top];
        if (column >= 0 && row >= 0 && column < width && row < height) blocks[row * width + column] |= 256 >> at;
      }
    };
    this.eachCell(count, left - 1, top - 1, left + width + 1, top + height + 1);
    for (let at = 0; at < ring.length; at += 4)
      if (this.#stateAt(ring[at + 2], ring[at + 3])) count(ring[at], ring[at + 1]);
    return blocks;
  }

  /** @type {(x: number, y: number) => number} */
  #stateAt(x, y) {
    return this.#tiles.get(keyOf(x >> 4, y >> 4))?.cells[(y & 15) * SIDE + (x & 15)] ?? 0;
  }

  /** Copy cells into the ring. Returns the places of the tiles in which that changed anything. */
  #joinEdges() {
    const [{ ring }, changed] = [this.#board, new Map()];
    for (let at = 0; at < ring.length; at += 4) {
      const [x, y, state] = [ring[at], ring[at + 1], this.#stateAt(ring[at + 2], ring[at + 3])];
      const [key, index] = [keyOf(x >> 4, y >> 4), (y & 15) * SIDE + (x & 15)];
      if (state === (this.#rims.get(key)?.[index] ?? 0)) continue;
      const rim = this.#rims.get(key) ?? EMPTY.slice();
      rim[index] = state;
      this.#rims.set(key, rim);
      changed.set(key, { column: x >> 4, row: y >> 4 });
    }
    return changed.values();
  }

  /** A tile's next cells, or null if they stay as they are. @type {(column: number, row: number) => Uint8Array | null} */
  #next(column, row) {
    const [width, height] = this.#board.size ?? [Infinity, Infinity];
    const [columns, rows] = [Math.min(SIDE, width - column * SIDE), Math.min(SIDE, height - row * SIDE)];
    if ((this.#board.size && (column < 0 || row < 0)) || columns <= 0 || rows <= 0 || !this.#pad(column, row))
      return null;
    const [padded, branches, distances, root] = [this.#padded, this.#branches, this.#distances, this.#root];
    const next = new Uint8Array(SIDE * SIDE);
    let differs = 0;
    for (let y = 0; y < rows; y++) {
      for (let x = 0, at = (y + 1) * STRIDE + 1; x < columns; x++, at++) {
        let node = root;
        for (let level = 0; level < distances.length; level++) node = branches[node + padded[at + distances[level]]];
        next[y * SIDE + x] = node;
        differs |= node ^ padded[at];
      }
    }
    return differs ? next : null;
  }

  /** Gather a tile's cells and those just around it. Returns whether any is alive. @type {(column: number, row: number) => boolean} */
  #pad(column, row) {
    const padded = this.#padded.fill(0);
    let any = 0;
    for (const [across, down] of AROUND) {
      const [key, corner] = [keyOf(column + across, row + down), (down * SIDE + 1) * STRIDE + across * SIDE + 1];
      const [left, top] = [across < 0 ? SIDE - 1 : 0, down < 0 ? SIDE - 1 : 0];
      const [right, bottom] = [across > 0 ? 1 : SIDE, down > 0 ? 1 : SIDE];
      for (const cells of [this.#tiles.get(key)?.cells, this.#rims.get(key)]) {
        for (let y = top; cells && y < bottom; y++)
          for (let x = left; x < right; x++) any |= padded[corner + y * STRIDE + x] |= cells[y * SIDE + x];
      }
    }
    return any > 0;
  }

  /** @param {[number, number, Uint8Array][]} tiles */
  #putAll(tiles) {
    const added = tiles.filter(([column, row]) => !this.#tiles.has(keyOf(column, row)));
    const isTooFar = added.some(([column, row]) => SIDE * Math.max(Math.abs(column), Math.abs(row)) > MAX_REACH);
    if (isTooFar || this.#tiles.size + added.length > MAX_TILES) return false;
    for (const tile of tiles) this.#put(...tile);
    return true;
  }

  /** @type {(column: number, row: number, cells: Uint8Array) => void} */
  #put(column, row, cells) {
    let population = 0;
    for (let at = 0; at < cells.length; at++) population += +(cells[at] > 0);
    const [key, tile] = [keyOf(column, row), { column, row, cells, population }];
    if (population) this.#tiles.set(key, tile);
    else this.#tiles.delete(key);
    this.#changed.set(key, tile);
  }
}

/** @type {(tile: Tile, visit: (x: number, y: number, state: number) => void) => void} */
function eachLiveCell({ column, row, cells }, visit) {
  for (let at = 0; at < cells.length; at++)
    if (cells[at]) visit(column * SIDE + (at & 15), row * SIDE + (at >> 4), cells[at]);
}
