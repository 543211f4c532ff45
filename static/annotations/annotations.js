// The Label and Arrow tools. Each makes a shape of its own kind, drags one, or opens one in the bar with a tap.
//
// The shape that is being worked on is called the sketch. Only this page shows it, until it is kept as one step of Undo.

import { focusBoard } from "../input/focus.js";
import { element, html, nothing, render } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";
import { focusBar, listenToBar, renderBar, sketchTemplate } from "./bar.js";
import { Changes, withChange } from "./changes.js";
import { paintShapes } from "./painter.js";
import { boxAround, grabbed, inWords, isSame, isSameCell, kindOf, tidied } from "./shapes.js";

/** @import { Signal } from "../signals.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Gesture, Tool } from "../edit/tools.js" */
/** @import { Change } from "./changes.js" */
/** @import { Canvas, Shape } from "./shapes.js" */

/** @typedef {Change & {shape: Shape, pressed: Cell, isOpen: boolean}} Sketch `isOpen` means that the bar is showing it. */

const PROJECTOR_MAGNIFICATION = 1.5;
const TAP_PIXELS = 8;
const HINTS = { label: say("Pick a place for a label"), arrow: say("Drag to draw an arrow") };
const NO_GESTURE = { moveTo() {}, finish() {}, cancel() {} };

export class Annotations {
  #app;
  #changes;
  /** @type {Signal<Sketch | null>} */
  #sketch = signal(null);
  #spoken = document.createElement("div");

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    /** @type {Record<"label" | "arrow", Tool>} */
    this.tools = {
      label: (_editor, start) => this.#begin("label", start),
      arrow: (_editor, start) => this.#begin("arrow", start),
    };
    this.#changes = new Changes(app, ({ old, shape }) => {
      // A label that was refused comes back for editing, so that its text is not lost.
      if (shape?.text && !this.#sketch.value && this.#tool === "label") this.#open(this.#sketchOf(old, shape));
    });
    this.#spoken.id = "annotations-in-words";
    element("board").after(this.#spoken);
    listenToBar(this);
    addEventListener("beforeunload", (event) => {
      if (this.#sketch.value && this.#sketch.value.shape.text !== (this.#sketch.value.old?.text ?? ""))
        event.preventDefault();
    });
  }

  get isOpen() {
    return this.#sketch.value?.isOpen ?? false;
  }

  /** A cell that is drawn under a label could not be seen, so a press there switches to the Label tool. */
  takeLabelUnderPointer() {
    const { editor } = this.#app;
    if (!editor.marksCells || editor.toolOverride || !this.#app.may("edit")) return;
    const labels = this.#changes.shapes.filter((shape) => kindOf(shape) === "label");
    if (labels.some((label) => grabbed(this.#canvas, label, editor.cell).length)) editor.tool = "label";
  }

  /** Drop the open sketch. Returns whether there was one. */
  escape() {
    if (!this.isOpen || this.#app.editor.isBusy) return false;
    this.#close();
    return true;
  }

  /** @param {string} text */
  type(text) {
    if (this.#sketch.value)
      this.#sketch.value = { ...this.#sketch.value, shape: { ...this.#sketch.value.shape, text } };
  }

  /** Send the sketch. A label with no text is deleted, and an arrow with no length is left as it was. */
  keep() {
    if (!this.#sketch.value) return;
    const { old, shape } = this.#sketch.value;
    if (kindOf(shape) === "label") this.#close(shape.text.trim() ? tidied(shape) : null);
    else this.#close(isSameCell(shape.cells[0], shape.cells[1]) ? old : shape);
  }

  remove() {
    this.#close(null);
  }

  render() {
    const { editor } = this.#app;
    const [sketch, shapes, tool] = [this.#sketch.value, this.#changes.shapes, this.#tool];
    if (sketch?.isOpen) {
      renderBar(sketchTemplate(this, sketch), boxAround(this.#canvas, sketch.shape, sketch.pressed));
    } else {
      const needsHint = tool && !sketch && !shapes.some((shape) => kindOf(shape) === tool);
      renderBar(needsHint ? HINTS[tool] : null, null);
    }
    const underCursor = editor.hasCursor ? shapes.filter((one) => grabbed(this.#canvas, one, editor.cell).length) : [];
    render(
      html`
        ${shapes.length ? html`<ul aria-label=${say("Labels and arrows")}>${shapes.map((shape) => html`<li>${inWords(shape)}</li>`)}</ul>` : nothing}
        <p aria-live="polite">${underCursor.map(inWords).join(". ")}</p>`,
      this.#spoken,
    );
  }

  /** @param {import("../board/painter.js").PaintTarget} target */
  paint({ colours }) {
    const [sketch, { shapes }] = [this.#sketch.value, this.#changes];
    paintShapes(
      this.#canvas,
      colours,
      sketch ? withChange(shapes, sketch) : shapes,
      sketch?.old || sketch?.isOpen ? sketch.shape : undefined,
    );
  }

  /** Which of the two tools is in use, if either is. */
  get #tool() {
    const { state, editor } = this.#app;
    const isFree = this.#app.may("edit") && !editor.floating && !editor.toolOverride && !state.wall;
    return isFree && (editor.tool === "label" || editor.tool === "arrow") ? editor.tool : null;
  }

  /** @returns {Canvas} */
  get #canvas() {
    const { surface, viewport, state } = this.#app;
    const context = /** @type {CanvasRenderingContext2D} */ (surface.canvas.getContext("2d"));
    const magnification = state.projector ? PROJECTOR_MAGNIFICATION : 1;
    return { context, camera: viewport.camera, ratio: viewport.ratio, magnification };
  }

  /** Send changes that waited for the connection. Finish the sketch if its tool was left, or someone deleted its arrow. */
  sync() {
    this.#changes.send();
    if (!this.#sketch.value) return;
    const { old, shape, isOpen } = this.#sketch.value;
    const isGone = isOpen && kindOf(shape) === "arrow" && !this.#changes.shapes.some((one) => isSame(one, old));
    if (isGone || kindOf(shape) !== this.#tool) this.keep();
  }

  /**
   * @param {"label" | "arrow"} kind
   * @param {Cell} start
   * @returns {Gesture}
   */
  #begin(kind, start) {
    const [{ editor }, canvas, open] = [this.#app, this.#canvas, this.#sketch.value];
    /** @param {Shape} shape */
    const isPressed = (shape) => kindOf(shape) === kind && grabbed(canvas, shape, start).length > 0;
    if (open && isPressed(open.shape)) return this.#dragging(open, grabbed(canvas, open.shape, start), start);
    this.keep();
    const pressed = this.#changes.shapes.filter(isPressed).at(-1);
    if (pressed) return this.#dragging(this.#sketchOf(pressed, pressed), grabbed(canvas, pressed, start), start);
    if (kind === "arrow") return this.#dragging(this.#sketchOf(null, { cells: [start, start], text: "" }), [1], start);
    if (open) return NO_GESTURE; // This press only ends the typing.
    if (editor.hasCursor) queueMicrotask(() => editor.finish()); // A new label needs only one press of the key.
    return this.#dragging(this.#sketchOf(null, { cells: [start], text: "" }), [0], start);
  }

  /**
   * @param {Sketch} sketch
   * @param {number[]} moving The indices of the cells that follow the pointer.
   * @param {Cell} start
   * @returns {Gesture}
   */
  #dragging(sketch, moving, start) {
    const { editor, viewport } = this.#app;
    let [moved, hasMoved] = [{ ...sketch, pressed: start }, false];
    this.#sketch.value = sketch;
    return {
      moveTo: ({ x, y }) => {
        const cells = sketch.shape.cells.map((cell, at) =>
          moving.includes(at) ? { x: cell.x + x - start.x, y: cell.y + y - start.y } : cell,
        );
        const pixels = (Math.hypot(Number(x - start.x), Number(y - start.y)) * viewport.camera.pitch) / viewport.ratio;
        hasMoved ||= pixels > (editor.hasCursor ? 0 : TAP_PIXELS);
        if (!hasMoved) return;
        moved = { ...sketch, pressed: { x, y }, shape: { ...sketch.shape, cells } };
        if (this.#sketch.value) this.#sketch.value = moved;
      },
      finish: () => {
        if (!this.#sketch.value) return;
        const needsText = kindOf(sketch.shape) === "label" && (sketch.isOpen || !sketch.old);
        if (needsText || (sketch.old && !hasMoved)) this.#open(moved);
        else this.keep();
      },
      cancel: () => {
        this.#sketch.value = sketch.isOpen && this.#sketch.value ? sketch : null;
      },
    };
  }

  /**
   * @param {Shape | null} old
   * @param {Shape} shape
   * @returns {Sketch}
   */
  #sketchOf(old, shape) {
    return { old, shape, placement: this.#app.status?.placement, pressed: shape.cells[0], isOpen: false };
  }

  /** The bar is rendered at once, because a phone shows its keyboard only for a focus within the tap. @param {Sketch} sketch */
  #open(sketch) {
    this.#sketch.value = { ...sketch, isOpen: true };
    this.#app.update({ hint: false });
    focusBar();
  }

  /** @param {Shape | null} [shape] What takes the place of the sketch's old shape. By default nothing changes. */
  #close(shape = this.#sketch.value?.old ?? null) {
    const sketch = this.#sketch.value;
    if (!sketch) return;
    this.#sketch.value = null;
    if (element("annotation").contains(document.activeElement)) focusBoard();
    if (!isSame(shape, sketch.old)) this.#changes.add({ old: sketch.old, shape, placement: sketch.placement });
  }
}
