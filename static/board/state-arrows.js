// Under a rule whose states have directions, such as Langton's Ant, draws an arrow on each cell that is large enough.

import { setFont } from "./painter.js";
import { arrowOf } from "./state-colours.js";

const SMALLEST_CELL = 11; // CSS pixels.

/**
 * @param {import("./painter.js").PaintTarget} target
 * @param {import("../net/protocol.js").NamedState[]} states
 */
export function paintStateArrows(target, states) {
  const { context, camera, ratio, frame } = target;
  const { view, pixels } = frame;
  if (!view.hasStates || view.log2Scale || camera.pitch < SMALLEST_CELL * ratio) return;
  const arrows = [undefined, ...states.map(arrowOf)];
  if (!arrows.some(Boolean)) return;
  const place = camera.placer(view);
  setFont(target, 0.9);
  context.fillStyle = "#ffffff";
  for (let at = 0; at < pixels.length; at++) {
    const arrow = arrows[pixels[at]];
    if (!arrow) continue;
    const [left, top] = place(at % view.columns, Math.floor(at / view.columns));
    context.fillText(arrow, left + camera.pitch / 2, top + camera.rowPitch / 2);
  }
}
