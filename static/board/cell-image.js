// The last frame as an image, in plain colours or with births and trails.
// Trails only compare one frame with the last: the page never works out a generation.
import { FULL } from "../net/frame.js";

/** @import { Frame, Rect } from "../net/frame.js" */

// Palette indexes up to FULL are shades of the cell colour. These follow them. A trail counts down to GONE.
const GONE = FULL + 1;
const TRAIL_LENGTH = 12;
const DIED = GONE + TRAIL_LENGTH;
const BORN = DIED + 1;
const GLOW = BORN + 1;

export class CellImage {
  /** @type {Frame | null} */
  frame = null;
  trails = false;
  /** @type {Uint8Array} */
  #indexes = new Uint8Array();
  #palette = new Uint32Array(GLOW + 1);
  #canvas = document.createElement("canvas");
  /** @type {ImageData | null} */
  #data = null;
  #stale = true;

  /** @param {Frame} frame */
  setFrame(frame) {
    if (frame.view.log2Scale) this.#indexes = withLonePixelsBoosted(frame);
    else this.#indexes = this.trails && this.frame ? withTrails(frame, this.frame, this.#indexes) : frame.pixels;
    this.frame = frame;
    this.#stale = true;
  }

  /**
   * @param {string} cell A colour, as #rrggbb.
   * @param {string} accent
   */
  setColours(cell, accent) {
    const bytes = new Uint8ClampedArray(this.#palette.buffer);
    /** @type {(index: number, colour: string, opacity: number) => void} */
    const set = (index, colour, opacity) =>
      bytes.set([...[1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)), 255 * opacity], 4 * index);
    for (let shade = 1; shade <= FULL; shade++) set(shade, cell, 0.25 + (0.75 * shade) / FULL);
    for (let left = 1; left <= TRAIL_LENGTH; left++) set(GONE + left, accent, 0.3 * (left / TRAIL_LENGTH) ** 1.5);
    set(BORN, accent, 1);
    set(GLOW, cell, 0.5);
    this.#stale = true;
  }

  /** @param {import("./camera.js").Cell} cell */
  isAlive({ x, y }) {
    if (!this.frame || this.frame.view.log2Scale) return false;
    const { view, pixels } = this.frame;
    const [column, row] = [Number(x - view.x), Number(y - view.y)];
    return column >= 0 && column < view.columns && pixels[row * view.columns + column] > 0;
  }

  /**
   * The live cells in a rectangle, counted from its corner; null unless the frame shows all of it, cell by cell.
   * @param {Rect} rect
   */
  cellsIn(rect) {
    if (!this.frame || this.frame.view.log2Scale) return null;
    const { view, pixels } = this.frame;
    const [left, top, width, height] = [rect.x - view.x, rect.y - view.y, rect.width, rect.height].map(Number);
    if (left < 0 || top < 0 || left + width > view.columns || top + height > view.rows) return null;
    const cells = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (pixels[(top + y) * view.columns + left + x]) cells.push([x, y]);
    }
    return cells;
  }

  /** Null if the frame has no pixels. */
  image() {
    if (!this.frame || !this.#indexes.length) return null;
    if (this.#stale) {
      const { columns, rows } = this.frame.view;
      if (this.#data?.width !== columns || this.#data.height !== rows) {
        [this.#canvas.width, this.#canvas.height] = [columns, rows];
        this.#data = new ImageData(columns, rows);
      }
      const [colours, indexes, palette] = [new Uint32Array(this.#data.data.buffer), this.#indexes, this.#palette];
      for (let at = 0; at < indexes.length; at++) colours[at] = palette[indexes[at]];
      this.#canvas.getContext("2d")?.putImageData(this.#data, 0, 0);
      this.#stale = false;
    }
    return this.#canvas;
  }
}

/**
 * @param {Frame} frame
 * @param {Frame} last
 * @param {Uint8Array} lastIndexes
 */
function withTrails({ view, pixels, status }, last, lastIndexes) {
  const passed = BigInt(status.generation) - BigInt(last.status.generation);
  if (passed < 0n || last.view.log2Scale || status.placement !== last.status.placement) return pixels;
  const isNext = passed > 0n;
  const indexes = pixels.slice();
  const [shiftX, shiftY] = [Number(view.x - last.view.x), Number(view.y - last.view.y)];
  const [left, right] = [Math.max(0, -shiftX), Math.min(view.columns, last.view.columns - shiftX)];
  for (let row = Math.max(0, -shiftY); row < Math.min(view.rows, last.view.rows - shiftY); row++) {
    for (let column = left; column < right; column++) {
      const at = row * view.columns + column;
      const was = lastIndexes[(row + shiftY) * last.view.columns + column + shiftX];
      const wasAlive = was === FULL || was === BORN;
      if (pixels[at]) indexes[at] = (isNext ? !wasAlive : was === BORN) ? BORN : FULL;
      else if (wasAlive) indexes[at] = isNext ? DIED : 0;
      else if (was > GONE) indexes[at] = isNext ? was - 1 : was;
    }
  }
  return indexes;
}

/**
 * Brighten isolated pixels: zoomed out, a glider is one faint pixel, which a projector would lose.
 * @param {Frame} frame
 */
function withLonePixelsBoosted({ view: { columns }, pixels }) {
  const indexes = pixels.slice();
  const around = [-2, 2].flatMap((step) => [step, step * columns, step * (columns + 1), step * (columns - 1)]);
  const beside = [-1, 0, 1].flatMap((row) => [row * columns - 1, row * columns, row * columns + 1]);
  const margin = 2 * columns + 2;
  const padded = new Uint8Array(pixels.length + 2 * margin); // Reading past an array's end is slow.
  padded.set(pixels, margin);
  for (let at = 0; at < pixels.length; at++) {
    if (!pixels[at]) continue;
    let empty = 0;
    while (empty < around.length && !padded[margin + at + around[empty]]) empty++;
    if (empty < around.length) continue;
    indexes[at] = FULL;
    if (at % columns && (at + 1) % columns) for (const step of beside) indexes[at + step] ||= GLOW;
  }
  return indexes;
}
