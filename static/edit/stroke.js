// The cells that one gesture draws or erases. It is given cells, and knows nothing of pointers or the page.

/** @import { Cell } from "../board/camera.js" */

export class Stroke {
  /** The cells so far, as distances from the origin. @type {import("./clip.js").Offsets} */
  cells = [];
  /** Whether cells were left out, to stay within the limit. */
  cutShort = false;
  #seen = new Set();
  #last = [0, 0];
  #size;
  #limit;
  #spread;

  /**
   * @param {Cell} origin
   * @param {number} state What every cell that it touches becomes, unless the cell has a state of its own. 0 erases.
   * @param {[number, number] | null} size The board's size. Cells outside it are left out.
   * @param {number} limit
   * @param {import("./brush.js").Spread} [spread]
   */
  constructor(origin, state, size, limit, spread = (x, y) => [[x, y]]) {
    this.#spread = spread;
    this.origin = origin;
    this.state = state;
    this.#size = size;
    this.#limit = limit;
    this.#touch(0, 0);
  }

  /**
   * Draw a line with no gaps from where the pencil was.
   * @param {Cell} cell
   */
  moveTo(cell) {
    const [fromX, fromY] = this.#last;
    const [toX, toY] = [Number(cell.x - this.origin.x), Number(cell.y - this.origin.y)];
    const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY));
    this.cutShort ||= steps > this.#limit;
    for (let step = 1; step <= steps && !this.cutShort; step++) {
      this.#touch(
        Math.round(fromX + ((toX - fromX) * step) / steps),
        Math.round(fromY + ((toY - fromY) * step) / steps),
      );
    }
    this.#last = [toX, toY];
  }

  /** @param {Cell} cell */
  has({ x, y }) {
    return this.#seen.has(`${x - this.origin.x} ${y - this.origin.y}`);
  }

  /** @returns {import("../net/protocol.js").Paint} */
  get command() {
    const { origin, cells, state } = this;
    return {
      type: "paint",
      x: String(origin.x),
      y: String(origin.y),
      cells: cells.map(([x, y]) => [x, y]),
      alive: state > 0,
      states: cells[0]?.length > 2 ? cells.map((cell) => cell[2]) : state || 1,
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #touch(x, y) {
    for (const cell of this.#spread(x, y)) this.#add(cell[0], cell[1]);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #add(x, y) {
    const place = [Number(this.origin.x) + x, Number(this.origin.y) + y];
    if (this.#seen.has(`${x} ${y}`) || this.#size?.some((side, axis) => place[axis] < 0 || place[axis] >= side)) return;
    this.cutShort = this.cells.length >= this.#limit;
    if (this.cutShort) return;
    this.#seen.add(`${x} ${y}`);
    this.cells.push([x, y]);
  }
}
