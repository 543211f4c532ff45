// The part of the board that this page shows: panning, zooming, fitting, and following the pattern.

import { observe, Trigger } from "../signals.js";
import { Camera, contains } from "./camera.js";
import { boardRect, boundingRect, cellRect, clamped, overlap, rectOf } from "./rects.js";

/** @import { Rect } from "../net/frame.js" */
/** @import { Status, Watch } from "../net/protocol.js" */
/** @import { Box, Cell } from "./camera.js" */

/**
 * @typedef {object} Layout Where the board can be seen, in CSS pixels.
 * @property {() => Box} freeArea The part of the canvas that no control covers.
 * @property {() => Box} boardArea The part that can be seen, if only between controls.
 * @property {() => boolean} isBottomSheet Whether a drawer covers the bottom of that.
 */

const PLANE_LIMIT = 2n ** 62n;
const PLANE = { x: -PLANE_LIMIT, y: -PLANE_LIMIT, width: 2n * PLANE_LIMIT, height: 2n * PLANE_LIMIT };
// Sides of a cell, in CSS pixels.
const CLOSEST = 128;
const CLOSEST_FIT = 24;
const FARTHEST_CURSOR = 3;
const GROWING_VIEW = 5;
const SMALLEST_LEGIBLE = 10;
const SMALLEST_TO_TAP = 20;
const MAX_SOUP_SIDE = 1024;
// How much of the view is filled by a soup, a fitted pattern and a followed one.
const SOUP_FILL = 0.7;
const FIT_FILL = 0.9;
const FOLLOW_FILL = 0.6;
// A board that was made for a screen is shown from edge to edge if its shape is within this factor of the screen's.
const MOST_OVERFLOW = 1.12;
const GLIDE_STEP = 0.08;
const SPARE_PIXELS = 96;
const SUBJECT_MARGIN = 2n;

export class Viewport {
  #camera = new Camera();
  #moves = new Trigger();
  /** Device pixels to a CSS pixel. */
  ratio = 1;
  followsPattern = false;
  followsHost = false;
  /** Whether the user will draw on what is fitted, and so needs larger cells than for watching. */
  isForTapping = false;
  /** @type {Status | null} */
  status = null;
  /** What the view was fitted to, until the user moves it. @type {{rect: Rect, fill: number, subject?: Rect} | null} */
  #fitted = null;
  /** If set, the view follows only the cells inside this. @type {Rect | null} */
  #followLimit = null;
  #glidesLeft = 0;
  /** Puts the view back as it was when play began. @type {(() => void) | null} */
  #restoreStart = null;
  /** For each board that has been left, by its game and placement, a function that restores its view. @type {Map<string, () => void>} */
  #pastViews = new Map();
  #boardKey = "";
  #layout;
  #onMoved;

  /**
   * @param {Layout} layout
   * @param {() => void} onMoved
   */
  constructor(layout, onMoved) {
    this.#layout = layout;
    this.#onMoved = () => {
      onMoved();
      this.#moves.notify();
    };
    observe(this, ["followsPattern", "followsHost"]);
  }

  /** A watcher that reads this is run again when the view moves. */
  get camera() {
    this.#moves.depend();
    return this.#camera;
  }

  /** The part of the canvas that no control covers. */
  get area() {
    return this.#scaled(this.#layout.freeArea());
  }

  /**
   * @param {Box} box In CSS pixels.
   * @returns {Box}
   */
  #scaled({ left, top, right, bottom }) {
    const { ratio } = this;
    const [width, height] = [Math.max(right - left, 40), Math.max(bottom - top, 40)];
    return { left: left * ratio, top: top * ratio, right: (left + width) * ratio, bottom: (top + height) * ratio };
  }

  /**
   * @param {number} width In device pixels.
   * @param {number} height
   * @param {number} ratio
   */
  resize(width, height, ratio) {
    this.camera.zoom *= ratio / this.ratio;
    [this.camera.x.pixels, this.camera.y.pixels, this.ratio] = [width, height, ratio];
    this.#moves.notify();
    this.refit();
  }

  /**
   * @param {number} pixelsX
   * @param {number} pixelsY
   */
  pan(pixelsX, pixelsY) {
    this.camera.pan(pixelsX, pixelsY);
    this.#movedByUser();
  }

  /**
   * @param {number} factor
   * @param {[number, number]} [pixel] By default, the middle of the free area.
   */
  zoomBy(factor, pixel) {
    const { camera, area } = this;
    const [x, y] = pixel ?? [(area.left + area.right) / 2, (area.top + area.bottom) / 2];
    const farthest = Math.min(this.#camera.zoomToFit(this.#limits, area) / 4, 2 * this.ratio);
    camera.zoomAt(Math.min(Math.max(camera.zoom * factor, farthest), CLOSEST * this.ratio), x, y);
    this.#movedByUser();
  }

  /**
   * @param {Rect | null} [rect] By default, all of a bounded board, or the live cells on the plane.
   * @param {Rect} [subject] The part that is shown instead, if the cells would otherwise be too small to see.
   */
  fit(rect, subject) {
    if (!this.status) return;
    const exact = rect ?? boardRect(this.status);
    const pattern = rectOf(this.status.bounds) ?? { x: 0n, y: 0n, width: 96n, height: 54n };
    this.#fitted = exact ? { rect: exact, fill: 1, subject } : { rect: pattern, fill: FIT_FILL };
    this.refit();
  }

  /**
   * A board that was shown before gets its view back, as after a lesson or an Undo.
   * A pattern that is tiny beside its scene's `view` starts zoomed in, and is followed as it grows.
   * @param {Rect | null} view
   * @param {boolean} keepInView
   * @param {Rect} [subject] As for `fit`.
   */
  showNewBoard(view, keepInView, subject) {
    if (this.#boardKey) this.#pastViews.set(this.#boardKey, this.#saveView());
    this.#boardKey = `${this.status?.game} ${this.status?.placement}`;
    this.#restoreStart = null;
    const restore = this.#pastViews.get(this.#boardKey);
    if (restore) {
      restore();
      this.findPattern();
      return;
    }
    const pattern = rectOf(this.status?.bounds);
    const zoom = view && !subject ? this.#camera.zoomToFit(view, this.area) : Number.POSITIVE_INFINITY;
    const isTiny =
      pattern !== null && zoom < GROWING_VIEW * this.ratio && this.#camera.zoomToFit(pattern, this.area) > 4 * zoom;
    this.setFollowsPattern(keepInView || isTiny);
    this.#followLimit = isTiny && !keepInView ? view : null;
    this.fit(isTiny ? null : view, subject);
  }

  /** If the view was fitted to a `subject` (see `fit`), widen it to take in live cells that have left the screen. */
  widenSubject() {
    const [fitted, pattern] = [this.#fitted, rectOf(this.status?.bounds)];
    const cells = fitted?.subject && pattern && overlap(pattern, fitted.rect);
    if (!fitted?.subject || !cells || contains(this.area, this.camera.boxOf(cells))) return;
    this.#fitted = { ...fitted, subject: boundingRect([fitted.subject, cells], 1n) };
    this.refit();
  }

  rememberStart() {
    this.#restoreStart = this.#saveView();
  }

  /** Returns a function that puts the view back as it is now. */
  #saveView() {
    const { camera, followsPattern } = this;
    const [x, y, zoom] = [{ ...camera.x }, { ...camera.y }, camera.zoom / this.ratio];
    const [fitted, limit] = [this.#fitted, this.#followLimit];
    return () => {
      [camera.x.cell, camera.x.fraction, camera.y.cell, camera.y.fraction] = [x.cell, x.fraction, y.cell, y.fraction];
      camera.zoom = zoom * this.ratio;
      [this.followsPattern, this.#fitted, this.#followLimit] = [followsPattern, fitted, limit];
      this.refit();
      this.#onMoved();
    };
  }

  /** After Reset, show the drawing as it was seen when play began; or if that is not known, all of it. */
  returnToStart() {
    if (this.#restoreStart) this.#restoreStart();
    else this.fit();
    this.findPattern();
  }

  /** Fit the pattern if it is out of sight, as it may be after going to another generation. */
  findPattern() {
    if (this.followsHost) return;
    const pattern = rectOf(this.status?.bounds);
    if (pattern && !this.followsPattern && !overlap(pattern, this.camera.rectIn(this.area))) this.fit();
    if (!pattern && !this.status?.size) this.zoomInToDraw();
  }

  /** Repeat the last fit, because the free area has changed. */
  refit() {
    if (!this.#fitted) return;
    const { rect: whole, fill, subject } = this.#fitted;
    const [smallest, margin] = this.isForTapping ? [SMALLEST_TO_TAP, 0n] : [SMALLEST_LEGIBLE, SUBJECT_MARGIN];
    const isTooSmall = subject && this.#camera.zoomToFit(whole, this.area) < smallest * this.ratio;
    const part = isTooSmall && overlap(boundingRect([subject], margin), whole);
    const rect = part || whole;
    const closest = (fill === 1 && !part ? CLOSEST / 2 : CLOSEST_FIT) * this.ratio;
    const covering = this.#zoomToCover(rect);
    if (covering)
      this.camera.approach(
        rect,
        this.#layout.isBottomSheet() ? this.area : this.#scaled(this.#layout.boardArea()),
        covering,
      );
    else this.camera.approach(rect, this.area, Math.min(fill * this.#camera.zoomToFit(rect, this.area), closest));
    this.#onMoved();
  }

  /**
   * The zoom at which `rect` covers the screen, if it is the whole of a board that was made for a screen of this shape.
   * @param {Rect} rect
   */
  #zoomToCover(rect) {
    if (this.#camera.isHexagonal) return null;
    if (!this.status?.fills_screen || String([rect.width, rect.height]) !== String(this.status.size)) return null;
    const { left, top, right, bottom } = this.#scaled(this.#layout.boardArea());
    const zooms = [(right - left) / Number(rect.width), (bottom - top) / Number(rect.height)];
    return Math.max(...zooms) <= MOST_OVERFLOW * Math.min(...zooms) ? Math.ceil(Math.max(...zooms) - 1e-6) : null;
  }

  /** @param {boolean} isHexagonal */
  setHexagonal(isHexagonal) {
    if (isHexagonal === this.#camera.isHexagonal) return;
    this.#camera.isHexagonal = isHexagonal;
    this.refit();
    this.#onMoved();
  }

  /** @param {boolean} following */
  setFollowsPattern(following) {
    [this.followsPattern, this.#followLimit] = [following, null];
    this.#onMoved();
  }

  /** The cell in the middle of the free area. */
  get middle() {
    const { left, top, right, bottom } = this.area;
    return this.nearestOnBoard(this.camera.cellAt((left + right) / 2, (top + bottom) / 2));
  }

  /** Zoom in until single cells can be told apart. */
  zoomInToDraw() {
    if (this.camera.zoom < FARTHEST_CURSOR * this.ratio)
      this.zoomBy((2 * FARTHEST_CURSOR * this.ratio) / this.camera.zoom);
  }

  /**
   * If the cell is in view, the nearest one that is on the board. Otherwise, the cell in the middle of the view.
   * @param {Cell} cell
   */
  nearestInView(cell) {
    const { camera, area } = this;
    const isSeen = contains(area, camera.boxOf(cellRect(cell)));
    return isSeen ? this.nearestOnBoard(cell) : this.middle;
  }

  /**
   * Pan just enough to show the nearest cell of the board, and return that.
   * @param {Cell} wanted
   */
  reveal(wanted) {
    const [cell, { area }] = [this.nearestOnBoard(wanted), this];
    const box = this.camera.boxOf(cellRect(cell));
    const across = Math.max(area.left - box.left, 0) + Math.min(area.right - box.right, 0);
    const down = Math.max(area.top - box.top, 0) + Math.min(area.bottom - box.bottom, 0);
    if (across || down) this.pan(across, down);
    return cell;
  }

  /** The rectangle that another page should fit to see what this one sees. Null while following the pattern. */
  get sharedRect() {
    this.#moves.depend();
    if (this.followsPattern && !this.#followLimit) return null;
    return this.#fitted?.fill === 1 ? this.#fitted.rect : this.seenRect;
  }

  /** The part of the board that is in the free area. */
  get seenRect() {
    return overlap(this.camera.rectIn(this.area), this.#limits);
  }

  /** The area that Random fills on the plane: the middle of the view. */
  soupArea() {
    const seen = this.camera.rectIn(this.area);
    /** @type {(start: bigint, length: bigint) => [string, number]} */
    const span = (start, length) => {
      const side = Math.ceil(Math.min(SOUP_FILL * Number(length), MAX_SOUP_SIDE));
      return [String(start + (length - BigInt(side)) / 2n), side];
    };
    const [[x, width], [y, height]] = [span(seen.x, seen.width), span(seen.y, seen.height)];
    return { x, y, width, height };
  }

  /**
   * Move one animation step towards the pattern. Returns whether more steps are needed.
   * @param {boolean} atOnce
   */
  follow(atOnce) {
    const pattern = this.followsPattern && this.status ? rectOf(this.status.bounds) : null;
    const bounds = pattern && this.#followLimit ? overlap(pattern, this.#followLimit) : pattern;
    if (!bounds) return false;
    const { camera, area } = this;
    const farthest = this.#followLimit ? FIT_FILL * this.#camera.zoomToFit(this.#followLimit, area) : 0;
    const zoom = Math.min(
      Math.max(FOLLOW_FILL * this.#camera.zoomToFit(bounds, area), farthest),
      (CLOSEST_FIT / 2) * this.ratio,
    );
    const box = camera.boxOf(bounds);
    const [spareX, spareY] = [(area.right - area.left) / 12, (area.bottom - area.top) / 12];
    const inner = {
      left: area.left + spareX,
      top: area.top + spareY,
      right: area.right - spareX,
      bottom: area.bottom - spareY,
    };
    if (!contains(inner, box) || camera.zoom < zoom / 3) this.#glidesLeft = 3 / GLIDE_STEP;
    if (this.#glidesLeft <= 0) return false;
    this.#fitted = null;
    camera.approach(bounds, area, zoom, atOnce ? 1 : GLIDE_STEP);
    this.#glidesLeft = atOnce ? 0 : this.#glidesLeft - 1;
    if (!contains(area, camera.boxOf(bounds))) camera.approach(bounds, area, zoom); // Jump if the pattern outruns the glide.
    this.#moves.notify();
    return !atOnce;
  }

  /**
   * The command that requests frames of this view, with a margin for panning.
   * @param {number} maxPixels
   * @returns {Watch}
   */
  watchCommand(maxPixels) {
    const { camera } = this;
    const [width, height] = [camera.x.pixels, camera.y.pixels];
    const finest = Math.max(
      this.ratio,
      (camera.isHexagonal ? width + 1.2 * height : Math.max(width, height)) / (maxPixels - 2 * SPARE_PIXELS - 2),
    );
    const log2Scale = Math.min(62, Math.max(0, Math.ceil(Math.log2(finest / camera.pitch) - 1e-9)));
    const shift = BigInt(log2Scale);
    const seen = camera.rectIn({ left: 0, top: 0, right: width, bottom: height });
    /** @type {(start: bigint, length: bigint) => [string, number]} */
    const span = (start, length) => {
      const pixels = Number(length >> shift) + 2;
      const spare = Math.min(Math.ceil(pixels / 2), SPARE_PIXELS);
      return [String(((start >> shift) - BigInt(spare)) << shift), Math.min(pixels + 2 * spare, maxPixels)];
    };
    const [[x, columns], [y, rows]] = [span(seen.x, seen.width), span(seen.y, seen.height)];
    return {
      type: "watch",
      view: { x, y, width: columns, height: rows },
      log2_scale: log2Scale,
      follow: this.followsPattern && !this.#followLimit,
    };
  }

  get #limits() {
    return (this.status && boardRect(this.status)) ?? PLANE;
  }

  /** @param {Cell} cell */
  nearestOnBoard(cell) {
    const { x, y, width, height } = this.#limits;
    return { x: clamped(cell.x, x, x + width - 1n), y: clamped(cell.y, y, y + height - 1n) };
  }

  #movedByUser() {
    const { x, y, width, height } = this.#limits;
    this.camera.x.clamp(x, x + width);
    this.camera.y.clamp(y, y + height);
    this.followsHost = false;
    this.setFollowsPattern(false);
    this.#fitted = null;
  }
}
