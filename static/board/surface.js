// The canvas: keeps it as large as its element and in the theme's colours, and redraws it when what it shows changes.

import { track, watch } from "../signals.js";
import { GRADIENTS } from "./cell-image.js";
import { paintEditor } from "./editor-painter.js";
import { COLOURS, paint } from "./painter.js";
import { paintStateArrows } from "./state-arrows.js";
import { colourOf } from "./state-colours.js";

/** @import { PaintTarget } from "./painter.js" */

/**
 * @typedef {object} SurfaceOptions
 * @property {{paint: (target: PaintTarget) => void}[]} [overlays] These are painted over the cells, in order.
 * @property {() => boolean} [wantsPlainCells] Whether to draw the cells without ages or trails.
 * @property {() => boolean} [reducesMotion] Whether the view jumps after the pattern, and does not glide.
 */

export class Surface {
  #context;
  #view;
  #options;
  #colours;
  #stopTracking = () => {};
  /** @type {string[]} */
  #stateColours = [];
  #requested = false;
  #isPrinting = false;
  /** Cached, because measuring on each pointer move would force a layout. */
  #bounds = new DOMRect(0, 0, 1, 1);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Pick<import("./board-view.js").BoardView, "viewport" | "editor" | "cellImage">} view
   * @param {SurfaceOptions} options
   */
  constructor(canvas, view, options) {
    this.canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#view = view;
    this.#options = options;
    this.#colours = this.#readColours();
    addEventListener("appearancechange", () => this.recolour());
    watch(() => {
      this.#stateColours = view.cellImage.about?.states.map(colourOf) ?? [];
      view.cellImage.setStateColours(this.#stateColours);
      this.redraw();
    });
    // The view does not follow the pattern during a gesture, so it catches up afterwards.
    watch(() => view.editor.isBusy || this.redraw());
    // The view on the screen is printed as it is. It is drawn at once, since printing does not wait for an animation frame.
    addEventListener("beforeprint", () => {
      this.#isPrinting = true;
      this.#colours = { ...this.#colours, backdrop: this.#colours.paper };
      this.draw();
    });
    addEventListener("afterprint", () => {
      this.#isPrinting = false;
      this.recolour();
    });
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#resizeWithRatio();
  }

  /**
   * The device pixel under a pointer.
   * @param {{clientX: number, clientY: number}} event
   * @returns {[number, number]}
   */
  pixelOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#bounds;
    return [((clientX - left) * this.canvas.width) / width, ((clientY - top) * this.canvas.height) / height];
  }

  recolour() {
    this.#colours = this.#readColours();
    this.redraw();
  }

  redraw() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      this.#stopTracking();
      const { editor, viewport } = this.#view;
      if (!editor.isBusy && viewport.follow(this.#options.reducesMotion?.() ?? false)) this.redraw();
      this.draw();
    });
  }

  /** Paint now, and again in the animation frame after any signal that was read for this has changed. */
  draw() {
    this.#stopTracking();
    this.#stopTracking = track(
      () => this.#paint(),
      () => this.redraw(),
    );
  }

  #paint() {
    const { viewport, editor, cellImage } = this.#view;
    const { camera, ratio } = viewport;
    /** @type {((target: PaintTarget) => void)[]} */
    const overlays = [
      (target) => paintStateArrows(target, cellImage.about?.states ?? []),
      ...(this.#options.overlays ?? []).map((overlay) => overlay.paint.bind(overlay)),
      (target) => paintEditor(target, editor),
    ];
    cellImage.setPlain(this.#options.wantsPlainCells?.() ?? false);
    const [colours, stateColours] = [this.#colours, this.#stateColours];
    paint(this.#context, { camera, ratio, cellImage, editor, overlays, colours, stateColours });
  }

  #resize() {
    if (this.#isPrinting) return;
    this.#bounds = this.canvas.getBoundingClientRect();
    const { width, height } = this.#bounds;
    this.canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    this.canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    this.#view.viewport.resize(this.canvas.width, this.canvas.height, devicePixelRatio);
    this.draw();
  }

  /** Moving the window to another screen can change the pixel ratio without a resize event. */
  #resizeWithRatio() {
    this.#resize();
    const unchanged = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    unchanged.addEventListener("change", () => this.#resizeWithRatio(), { once: true });
  }

  #readColours() {
    const style = getComputedStyle(this.canvas);
    /** @param {string} name */
    const read = (name) => style.getPropertyValue(`--${name}`).trim();
    const colours = /** @type {import("./painter.js").Colours} */ (
      Object.fromEntries(COLOURS.map((name) => [name, read(name)]))
    );
    const gradients = Object.fromEntries(GRADIENTS.map((name) => [name, read(name).split(/\s*,\s*/)]));
    this.#view.cellImage.setColours(colours.cell, /** @type {import("./cell-image.js").Gradients} */ (gradients));
    return colours;
  }
}
