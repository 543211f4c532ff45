// Converts between cells and device pixels.
//
// The plane is wider than a float can count, so the camera's place is a whole cell, as a BigInt, and
// a fraction of one. Only distances from there become floats, and those that matter fit on the screen.
//
// Hexagons' rows are closer together, and each is half a cell to the left of the one above. A hexagon's box is as wide as
// it is, and as tall as a row. A rectangle of them is a parallelogram.

/** @import { Rect } from "../net/frame.js" */

/**
 * @typedef {{x: bigint, y: bigint}} Cell
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box In device pixels.
 */

// At this zoom or closer, a cell's side is rounded to whole pixels, so that all cells are the same size.
const CRISP_PITCH = 5;
const HEXAGON_ROW = Math.sqrt(3) / 2;

class Axis {
  cell = 0n;
  fraction = 0;
  pixels = 1;

  /** @param {number} cells */
  move(cells) {
    const whole = Math.floor(this.fraction + cells);
    this.fraction += cells - whole;
    this.cell += BigInt(whole);
  }

  /**
   * @param {bigint} low
   * @param {bigint} high
   */
  clamp(low, high) {
    if (this.cell < low || this.cell >= high) [this.cell, this.fraction] = [this.cell < low ? low : high, 0];
  }

  /**
   * The pixel at which a cell starts.
   * @param {bigint} cell
   * @param {number} pitch
   */
  pixelOf(cell, pitch) {
    return Math.round(this.pixels / 2 - this.fraction * pitch) + Number(cell - this.cell) * pitch;
  }

  /**
   * @param {number} pixel
   * @param {number} pitch
   */
  cellAt(pixel, pitch) {
    return this.cell + BigInt(Math.floor((Math.floor(pixel) + 0.5 - this.pixelOf(this.cell, pitch)) / pitch));
  }

  /**
   * Move towards having the middle of a span of cells at `pixel`. A `progress` of 1 goes all the way.
   * @param {bigint} start
   * @param {bigint} length
   * @param {number} pixel
   * @param {number} pitch
   * @param {number} progress
   */
  approach(start, length, pixel, pitch, progress) {
    const cell = start + length / 2n;
    const fraction = Number(length % 2n) / 2 + (this.pixels / 2 - pixel) / pitch;
    const remaining = (1 - progress) * (Number(this.cell - cell) + this.fraction - fraction);
    [this.cell, this.fraction] = [cell, 0];
    this.move(fraction + remaining);
  }
}

export class Camera {
  x = new Axis();
  y = new Axis();
  /** The side of a cell in device pixels, before rounding. */
  zoom = 10;
  isHexagonal = false;

  /** The side of a cell in device pixels, as it is drawn. */
  get pitch() {
    return this.zoom >= CRISP_PITCH ? Math.floor(this.zoom + 1e-9) : this.zoom;
  }

  /** The distance between rows in device pixels. */
  get rowPitch() {
    const exact = this.pitch * (this.isHexagonal ? HEXAGON_ROW : 1);
    return this.zoom >= CRISP_PITCH ? Math.round(exact) : exact;
  }

  /** How far to the right of its place on a board of squares is what is drawn at this height. @param {number} pixelY */
  #shiftAt(pixelY) {
    return this.isHexagonal ? ((this.y.pixels / 2 - pixelY) / this.rowPitch / 2) * this.pitch : 0;
  }

  /**
   * A function that gives the left and top of a cell's box, by its offsets from `origin`.
   * @param {Cell} origin
   * @returns {(x: number, y: number) => [number, number]}
   */
  placer(origin) {
    const { pitch, rowPitch } = this;
    const [top, slant] = [this.y.pixelOf(origin.y, rowPitch), this.isHexagonal ? 0.5 : 0];
    const shift = Math.round(this.#shiftAt(this.y.pixelOf(this.y.cell, rowPitch) + rowPitch / 2));
    // The slant is taken off in whole cells first, since both terms may be vast while their difference is small.
    const rows = this.isHexagonal ? origin.y - this.y.cell : 0n;
    const left = this.x.pixelOf(origin.x - rows / 2n, pitch) - Number(rows % 2n) * slant * pitch + shift;
    return (x, y) => [left + (x - slant * y) * pitch, top + y * rowPitch];
  }

  /**
   * @param {number} pixelX
   * @param {number} pixelY
   * @returns {Cell}
   */
  cellAt(pixelX, pixelY) {
    const { pitch, rowPitch } = this;
    if (!this.isHexagonal) return { x: this.x.cellAt(pixelX, pitch), y: this.y.cellAt(pixelY, pitch) };
    // The pixel lies between the middles of two rows, and belongs to the hexagon whose middle is nearest.
    const upper = this.y.cellAt(pixelY - rowPitch / 2, rowPitch);
    const [first, second] = [upper, upper + 1n].map((y) => {
      const [left, top] = this.placer({ x: this.x.cell, y })(0, 0);
      const [across, down] = [(pixelX - left) / pitch, (pixelY - top) / rowPitch];
      const distance = Math.hypot(across - Math.floor(across) - 0.5, (down - 0.5) * HEXAGON_ROW);
      return { cell: { x: this.x.cell + BigInt(Math.floor(across)), y }, distance };
    });
    return (first.distance <= second.distance ? first : second).cell;
  }

  /**
   * The box around the boxes of these cells.
   * @param {Rect} rect
   * @returns {Box}
   */
  boxOf({ x, y, width, height }) {
    const [[left], [right, top]] = [
      this.placer({ x, y: y + height - 1n })(0, 0),
      this.placer({ x: x + width, y })(0, 0),
    ];
    return { left, top, right, bottom: this.y.pixelOf(y + height, this.rowPitch) };
  }

  /** The cells on the screen, and some beyond each side. */
  get rectNearScreen() {
    const spare = 8 + 2 * this.pitch;
    return this.rectIn({ left: -spare, top: -spare, right: this.x.pixels + spare, bottom: this.y.pixels + spare });
  }

  /**
   * @param {Rect} rect
   * @param {Box} box
   */
  zoomToFit(rect, box) {
    const [columns, rows] = [Number(rect.width), Number(rect.height)];
    const [width, height] = this.isHexagonal ? [columns + rows / 2, (rows + 1) * HEXAGON_ROW] : [columns, rows];
    return Math.min((box.right - box.left) / width, (box.bottom - box.top) / height);
  }

  /**
   * The cells that touch a box.
   * @param {Box} box
   * @returns {Rect}
   */
  rectIn({ left, top, right, bottom }) {
    const [first, last] = [this.cellAt(left, top), this.cellAt(right, bottom)];
    return { ...first, width: last.x - first.x + 1n, height: last.y - first.y + 1n };
  }

  /**
   * @param {number} pixelsX
   * @param {number} pixelsY
   */
  pan(pixelsX, pixelsY) {
    this.x.move(-(pixelsX - this.#shiftAt(this.y.pixels / 2 + pixelsY)) / this.pitch);
    this.y.move(-pixelsY / this.rowPitch);
  }

  /**
   * Zoom, keeping what is at one pixel where it is.
   * @param {number} zoom
   * @param {number} pixelX
   * @param {number} pixelY
   */
  zoomAt(zoom, pixelX, pixelY) {
    const [offsetX, offsetY] = [pixelX - this.x.pixels / 2, pixelY - this.y.pixels / 2];
    this.pan(-offsetX, -offsetY);
    this.zoom = zoom;
    this.pan(offsetX, offsetY);
  }

  /**
   * Move towards having `rect` in the middle of `box`, at `zoom`. A `progress` of 1 goes all the way.
   * @param {Rect} rect
   * @param {Box} box
   * @param {number} zoom
   */
  approach(rect, box, zoom, progress = 1) {
    this.zoom = zoom * (this.zoom / zoom) ** (1 - progress);
    const [pixelX, pixelY] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    this.x.approach(rect.x, rect.width, pixelX - this.#shiftAt(pixelY), this.pitch, progress);
    this.y.approach(rect.y, rect.height, pixelY, this.rowPitch, progress);
  }
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export const contains = (outer, inner) =>
  outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right && inner.bottom <= outer.bottom;
