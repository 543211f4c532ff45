// The signs that are drawn on cells. They differ in shape, so that they do not rely on colour.
import { trace } from "../board/painter.js";
import { html } from "../shell/dom.js";

/** @import { PaintTarget } from "../board/painter.js" */

/** @typedef {keyof typeof SIGNS} Sign */

/** Each path is drawn in a 10 × 10 square. */
const SIGNS = /** @type {const} */ ({
  born: { path: "M5 2.3v5.4M2.3 5h5.4", ground: "paper", ink: "accent" },
  dying: { path: "M3 3l4 4M7 3l-4 4", ground: "signal", ink: "paper" },
  mark: { path: "M5 3.7a1.3 1.3 0 1 0 .01 0M5 4.6v.8", ground: null, ink: "accent" },
  right: { path: "M2.7 5.3l1.6 1.7 3-3.9", ground: "accent", ink: "paper" },
  missed: { path: "M5 2.4a2.6 2.6 0 1 0 .01 0", ground: "paper", ink: "signal" },
  extra: { path: "M3 3l4 4M7 3l-4 4", ground: "signal", ink: "paper" },
});
const PATHS = new Map(Object.entries(SIGNS).map(([name, { path }]) => [name, new Path2D(path)]));

/**
 * @param {PaintTarget} target
 * @param {Sign} sign
 * @param {number} left
 * @param {number} top
 * @param {number} size
 */
export function paintSign({ context, colours }, sign, left, top, size) {
  const [{ ground, ink }, path] = [SIGNS[sign], /** @type {Path2D} */ (PATHS.get(sign))];
  context.setTransform(size / 10, 0, 0, size / 10, left, top);
  context.lineCap = context.lineJoin = "round";
  if (ground) {
    context.fillStyle = colours[ground];
    context.fillRect(0, 0, 10, 10);
  } else {
    [context.strokeStyle, context.lineWidth] = [colours.paper, 3.6];
    context.stroke(path);
  }
  [context.strokeStyle, context.lineWidth] = [colours[ink], ground ? 1.4 : 2.2];
  context.stroke(path);
  context.resetTransform();
}

/** A sign as SVG, for a legend. @param {Sign} sign */
export const signIcon = (sign) =>
  html`<svg class="sign ${sign}" viewBox="0 0 10 10" aria-hidden="true"><path d=${SIGNS[sign].path}></path></svg>`;

/**
 * @param {PaintTarget} target
 * @param {import("../net/frame.js").Rect} rect
 * @param {string} colour
 * @param {number} [margin] In CSS pixels.
 */
export function outline(target, rect, colour, margin = 0) {
  const { context, ratio } = target;
  context.setLineDash([]);
  [context.strokeStyle, context.lineWidth] = [colour, 2.5 * ratio];
  context.beginPath();
  trace(target, rect, margin * ratio);
  context.stroke();
}
