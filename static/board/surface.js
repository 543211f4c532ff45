// The canvas: keeps it as large as the window and in the theme's colours, and redraws it when asked.

import { colourOf } from "../shell/palette.js";
import { CellImage, GRADIENTS } from "./cell-image.js";
import { COLOURS, paint } from "./painter.js";
import { reducesFlashing } from "./reduce-flashing.js";

export class Surface {
  cellImage = new CellImage();
  #context;
  #app;
  #onDrawn;
  #colours;
  /** @type {import("../net/protocol.js").NamedState[]} */
  #states = [];
  /** @type {string[]} */
  #stateColours = [];
  #requested = false;
  #isPrinting = false;
  /** Cached, because measuring on each pointer move would force a layout. */
  #bounds = new DOMRect(0, 0, 1, 1);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Pick<import("../app.js").App, "viewport" | "editor" | "hostView" | "paintOverlays" | "state" | "update" | "learn">} app
   * @param {() => void} onDrawn
   */
  constructor(canvas, app, onDrawn) {
    this.canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#app = app;
    this.#onDrawn = onDrawn;
    this.#colours = this.#readColours();
    addEventListener("appearancechange", () => {
      this.recolour();
      app.update();
    });
    // Paper gets the view that was on the screen. Printing does not wait for an animation frame.
    addEventListener("beforeprint", () => {
      this.#isPrinting = true;
      this.#colours = { ...this.#colours, backdrop: this.#colours.paper };
      this.#draw();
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

  /** @param {import("../net/frame.js").Frame} frame */
  setFrame(frame) {
    this.cellImage.setFrame(frame);
    if (frame.about) {
      this.#states = frame.about.states;
      this.#readStateColours();
    }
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
      if (!this.#app.editor.isBusy && this.#app.viewport.follow(reducesFlashing(this.#app))) this.redraw();
      this.#draw();
    });
  }

  #draw() {
    const { viewport, editor, hostView } = this.#app;
    const { camera, ratio } = viewport;
    this.cellImage.setPlain(this.#app.learn.wantsPlainCells);
    paint(this.#context, {
      camera,
      ratio,
      cellImage: this.cellImage,
      editor,
      pointer: hostView.pointer,
      overlay: (target) => this.#app.paintOverlays(target),
      colours: this.#colours,
      stateColours: this.#stateColours,
    });
    if (this.cellImage.frame) this.#onDrawn();
  }

  #resize() {
    if (this.#isPrinting) return;
    this.#bounds = this.canvas.getBoundingClientRect();
    const { width, height } = this.#bounds;
    this.canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    this.canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    this.#app.viewport.resize(this.canvas.width, this.canvas.height, devicePixelRatio);
    this.#draw();
  }

  /** Moving the window to another screen can change the pixel ratio without a resize event. */
  #resizeWithRatio() {
    this.#resize();
    const unchanged = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    unchanged.addEventListener("change", () => this.#resizeWithRatio(), { once: true });
  }

  #readStateColours() {
    this.#stateColours = this.#states.map(colourOf);
    this.cellImage.setStateColours(this.#stateColours);
  }

  #readColours() {
    this.#readStateColours();
    const style = getComputedStyle(this.canvas);
    /** @param {string} name */
    const read = (name) => style.getPropertyValue(`--${name}`).trim();
    const colours = /** @type {import("./painter.js").Colours} */ (
      Object.fromEntries(COLOURS.map((name) => [name, read(name)]))
    );
    const gradients = Object.fromEntries(GRADIENTS.map((name) => [name, read(name).split(/\s*,\s*/)]));
    this.cellImage.setColours(colours.cell, /** @type {import("./cell-image.js").Gradients} */ (gradients));
    return colours;
  }
}
