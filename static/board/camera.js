// Converts between cells and device pixels.
//
// The plane is wider than a float can count, so the camera's place is a whole cell, as a BigInt, and
// a fraction of one. Only distances from there become floats, and those that matter fit on the screen.

/** @import { Rect } from "../net/frame.js" */

/**
 * @typedef {{x: bigint, y: bigint}} Cell
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box In device pixels.
 */

// At this zoom or closer, a cell's side is rounded to whole pixels, so that all cells are the same size.
const CRISP_PITCH = 5;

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

  /** The side of a cell in device pixels, as it is drawn. */
  get pitch() {
    return this.zoom >= CRISP_PITCH ? Math.floor(this.zoom + 1e-9) : this.zoom;
  }

  /**
   * @param {number} pixelX
   * @param {number} pixelY
   * @returns {Cell}
   */
  cellAt(pixelX, pixelY) {
    return { x: this.x.cellAt(pixelX, this.pitch), y: this.y.cellAt(pixelY, this.pitch) };
  }

  /**
   * @param {Rect} rect
   * @returns {Box}
   */
  boxOf({ x, y, width, height }) {
    const { pitch } = this;
    const [left, top] = [this.x.pixelOf(x, pitch), this.y.pixelOf(y, pitch)];
    return { left, top, right: this.x.pixelOf(x + width, pitch), bottom: this.y.pixelOf(y + height, pitch) };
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
    this.x.move(-pixelsX / this.pitch);
    this.y.move(-pixelsY / this.pitch);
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
    this.x.approach(rect.x, rect.width, (box.left + box.right) / 2, this.pitch, progress);
    this.y.approach(rect.y, rect.height, (box.top + box.bottom) / 2, this.pitch, progress);
  }
}

/**
 * @param {Rect} rect
 * @param {Box} box
 */
export const zoomToFit = (rect, box) =>
  Math.min((box.right - box.left) / Number(rect.width), (box.bottom - box.top) / Number(rect.height));

/**
 * @param {Box} outer
 * @param {Box} inner
 */
export const contains = (outer, inner) =>
  outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right && inner.bottom <= outer.bottom;
