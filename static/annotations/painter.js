// Draws labels and arrows. A label has the same colours in every theme, and an arrow has a rim of the paper's colour.
import { boxOf, kindOf, LINE_HEIGHT, linesOf, middleOf, textSize } from "./shapes.js";

/** @import { Colours } from "../board/painter.js" */
/** @import { Canvas, Shape } from "./shapes.js" */

const [LABEL_GROUND, LABEL_BORDER, LABEL_INK] = ["#fff3c4", "#b98a1c", "#2b2410"];
const BARB_ANGLE = 0.5;

/**
 * @param {Canvas} canvas
 * @param {Colours} colours
 * @param {Shape[]} shapes
 * @param {Shape | undefined} chosen
 */
export function paintShapes(canvas, colours, shapes, chosen) {
  Object.assign(canvas.context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  // Labels go on top, so that an arrow can start from under one.
  for (const shape of shapes) if (kindOf(shape) === "arrow") paintArrow(canvas, colours, shape, shape === chosen);
  for (const shape of shapes) if (kindOf(shape) === "label") paintLabel(canvas, colours, shape, shape === chosen);
}

/** @typedef {(canvas: Canvas, colours: Colours, shape: Shape, isChosen: boolean) => void} ShapePainter */

/** @type {ShapePainter} */
function paintArrow(canvas, colours, { cells }, isChosen) {
  const { context, camera, ratio } = canvas;
  const [tail, head] = cells.map((cell) => middleOf(camera, cell));
  const [across, down, size] = [tail[0] - head[0], tail[1] - head[1], textSize(canvas)];
  const barb = Math.min(size, 0.6 * Math.hypot(across, down));
  context.beginPath();
  context.moveTo(...tail);
  context.lineTo(...head);
  for (const angle of [-BARB_ANGLE, BARB_ANGLE].map((turn) => Math.atan2(down, across) + turn)) {
    context.moveTo(...head);
    context.lineTo(head[0] + barb * Math.cos(angle), head[1] + barb * Math.sin(angle));
  }
  stroke(context, colours.paper, 0.42 * size);
  stroke(context, colours.signal, 0.2 * size);
  for (const end of isChosen ? [tail, head] : []) {
    context.beginPath();
    context.arc(...end, 5.5 * ratio, 0, 2 * Math.PI);
    context.fillStyle = colours.paper;
    context.fill();
    stroke(context, colours.accent, 2 * ratio);
  }
}

/** @type {ShapePainter} */
function paintLabel(canvas, colours, shape, isChosen) {
  const { context, camera, ratio } = canvas;
  const { left, top, right, bottom } = boxOf(canvas, shape);
  if (right < 0 || bottom < 0 || left > camera.x.pixels || top > camera.y.pixels) return;
  const [x, y, size, lines] = [(left + right) / 2, (top + bottom) / 2, textSize(canvas), linesOf(shape.text)];
  // Safari 15 has no roundRect.
  context.beginPath();
  context.moveTo(x, top);
  context.arcTo(right, top, right, bottom, size / 2);
  context.arcTo(right, bottom, left, bottom, size / 2);
  context.arcTo(left, bottom, left, top, size / 2);
  context.arcTo(left, top, right, top, size / 2);
  context.closePath();
  stroke(context, isChosen ? colours.accent : LABEL_BORDER, (isChosen ? 5 : 2) * ratio);
  context.fillStyle = LABEL_GROUND;
  context.fill();
  context.fillStyle = LABEL_INK;
  for (const [at, line] of lines.entries())
    context.fillText(line, x, y + ((at - (lines.length - 1) / 2) * LINE_HEIGHT + 0.04) * size);
}

/** @type {(context: CanvasRenderingContext2D, colour: string, width: number) => void} */
function stroke(context, colour, width) {
  [context.strokeStyle, context.lineWidth] = [colour, width];
  context.stroke();
}
