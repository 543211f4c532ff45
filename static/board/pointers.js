// Mouse, pen and fingers on the canvas. One pointer uses the tool; two pan and pinch, and never paint.
import { say } from "../words.js";

/** @typedef {[number, number]} Pixel */

const FARTHEST_DRAWING = 1 / 16; // With cells smaller than this many CSS pixels, a drag pans and does not draw.
// In CSS pixels: the smallest cell that a finger can hit, the size to which a tap zooms smaller ones, and how far a
// finger may slip during a tap.
const SMALLEST_TAPPED_CELL = 15;
const ZOOMED_CELL = 22;
const TAP_SLIP = 8;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const PINCH_PIXELS_TO_DOUBLE = 70;
const WHEEL_LINE_PIXELS = 33;

/**
 * @param {import("./board-view.js").BoardView} view
 * @param {import("./board-view.js").ViewOptions & import("../edit/editor.js").EditorOptions} options
 */
export function listenForPointers({ surface, viewport, editor }, { beforePress, messages }) {
  const { canvas } = surface;
  /** @type {Map<number, Pixel>} */
  const pointers = new Map();
  let [isPanning, byPen] = [false, false];
  /** Where a lone finger came down, until it has moved too far for a tap. @type {Pixel | null} */
  let tap = null;
  let lastCell = "";
  /** A pattern that the arrow keys have nudged stays put until the mouse leaves its cell. @param {PointerEvent} event */
  const pointAt = (event) => {
    const cell = viewport.camera.cellAt(...surface.pixelOf(event));
    const hasStayed = event.pointerType === "mouse" && lastCell === `${cell.x} ${cell.y}`;
    lastCell = `${cell.x} ${cell.y}`;
    if (!(hasStayed && editor.floating)) editor.pointAt(cell);
  };

  canvas.addEventListener("pointerdown", (event) => {
    // A pen wins over a touch, which may be a resting palm.
    const isPen = event.pointerType === "pen";
    if (!isPen && byPen && pointers.size) return;
    if (isPen || event.isPrimary) pointers.clear();
    byPen = isPen;
    editor.cancel();
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, surface.pixelOf(event));
    const { tool } = editor;
    const isTooFar = tool !== "select" && viewport.camera.pitch / viewport.ratio < FARTHEST_DRAWING;
    const toolPans = !editor.floating && !editor.toolOverride && (tool === "hand" || !editor.may("draw") || isTooFar);
    isPanning = pointers.size > 1 || event.button === 1 || event.button === 2 || toolPans;
    if (pointers.size === 1 && event.button === 0) pointAt(event);
    tap = event.pointerType === "touch" && pointers.size === 1 ? surface.pixelOf(event) : null;
    if (isPanning) return;
    beforePress?.();
    editor.begin();
  });

  canvas.addEventListener("pointermove", (event) => {
    const isDown = pointers.has(event.pointerId);
    if (tap && isDown && spread([tap, surface.pixelOf(event)]) < TAP_SLIP * viewport.ratio) return;
    if (isDown) tap = null;
    const before = [...pointers.values()].slice(0, 2);
    if (isDown) pointers.set(event.pointerId, surface.pixelOf(event));
    if (isDown && isPanning) {
      const after = [...pointers.values()].slice(0, 2);
      const [from, to] = [middle(before), middle(after)];
      viewport.pan(to[0] - from[0], to[1] - from[1]);
      if (spread(before) && spread(after)) viewport.zoomBy(spread(after) / spread(before), to);
    } else if (isDown || !(pointers.size || editor.hasCursor)) {
      for (const point of [...(event.getCoalescedEvents?.() ?? []), event]) pointAt(point);
      editor.isHovering = event.pointerType !== "touch";
    }
  });

  canvas.addEventListener("pointerleave", () => {
    lastCell = "";
    editor.isHovering = false;
    if (editor.floating?.text !== undefined) editor.pointAtCentre();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const factor = (ZOOMED_CELL * viewport.ratio) / viewport.camera.zoom;
    if (!tap || viewport.camera.pitch >= SMALLEST_TAPPED_CELL * viewport.ratio || !editor.marksCells)
      return editor.finish();
    editor.cancel();
    viewport.zoomBy(factor, tap);
    messages?.confirm(say("Zoomed in, so that you can tap the cell that you want."));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && editor.cancel());
  // Otherwise Chrome takes a quick stroke for a fling, and swallows the next tap to stop it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const unit = event.deltaMode ? WHEEL_LINE_PIXELS : 1;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    // A trackpad's pinch comes as a wheel with Ctrl, in far smaller steps.
    const toDouble = event.ctrlKey && Math.abs(down) < 50 ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE;
    if (Math.abs(across) > Math.abs(down)) viewport.pan(-across * viewport.ratio, 0);
    else viewport.zoomBy(2 ** (-down / toDouble), surface.pixelOf(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/**
 * @param {Pixel[]} pixels One or two.
 * @returns {Pixel}
 */
const middle = ([first, second = first]) => [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];

/** @param {Pixel[]} pixels */
const spread = ([first, second = first]) => Math.hypot(first[0] - second[0], first[1] - second[1]);
