// The "Why this cell?" panel and its overlays. The neighbour counts and the reasons come in the frame.
import { fillCell, setFont } from "../board/painter.js";
import { cellRect, overlap, rectOf } from "../board/rects.js";
import { html, nothing, toggle } from "../shell/dom.js";
import { inTurn, say } from "../words.js";
import { outline, paintSign, signIcon } from "./signs.js";

/** @import { Cell } from "../board/camera.js" */
/** @import { PaintTarget } from "../board/painter.js" */
/** @typedef {Pick<import("../app.js").App, "cellImage" | "editor" | "state" | "status" | "update" | "viewport">} Needs */

const SMALLEST_OVERLAID_CELL = 9; // CSS pixels.
const JOINED_NOTE = say("The edges are joined, so some neighbours are at another side.");
/** @type {Record<string, string>} */
const EDGE_NOTES = {
  dead: say("Nothing lives beyond the edge."),
  wrap: say("The edges wrap, so some neighbours are on the far side."),
};

/**
 * What the last frame says of the cell under the pointer.
 * @param {Pick<Needs, "cellImage" | "editor">} app
 */
export const pointedCell = ({ cellImage, editor }) => cellImage.frame && factsOf(cellImage.frame, editor.cell);

/**
 * @param {import("../net/frame.js").Frame} frame
 * @param {Cell} cell
 */
function factsOf({ view, pixels, explanation }, { x, y }) {
  const [column, row] = [Number(x - view.x), Number(y - view.y)];
  if (!explanation || column < 0 || row < 0 || column >= view.columns || row >= view.rows) return null;
  const at = row * view.columns + column;
  const [count, lives, reason] = explanation.fates[explanation.places[at]];
  return { alive: pixels[at] > 0, count, lives, reason };
}

/** A step's `overlay`, as the panel's two switches. @param {string | null} [overlay] */
export const switchesOf = (overlay) => ({
  counts: overlay === "counts" || overlay === "both",
  fates: overlay === "fates" || overlay === "both",
});

export const fatesLegend = () =>
  html`<p class="legend"><span>${signIcon("born")}${say("Born next")}</span><span>${signIcon("dying")}${say("Dies next")}</span></p>`;

/** @param {Needs} app */
export function whyPanel(app) {
  const { state, status, editor, viewport, cellImage } = app;
  if (state.about?.no_counts) return html`<div id="why" class="answer"><p>${state.about.no_counts}</p></div>`;
  const cell = pointedCell(app);
  const { x, y } = editor.cell;
  const isAtEdge = status?.size && (!x || !y || x === BigInt(status.size[0] - 1) || y === BigInt(status.size[1] - 1));
  const isTooFar = viewport.camera.pitch < SMALLEST_OVERLAID_CELL * viewport.ratio;
  const prompt = cellImage.frame?.view.log2Scale
    ? say("Zoom in until you can see cells.")
    : say("Point at a cell, or tap it.");
  /** @param {"counts" | "fates"} name */
  const flip = (name) => () => {
    app.update({ [name]: !state[name] });
    if (state[name] && isTooFar) lookCloser(app);
  };
  return html`
    <div id="why" class="answer">
      <p>${cell ? cell.reason : prompt}</p>
      ${cell ? html`<p class="note">${inTurn(cell.alive ? say("This cell is alive.") : say("This cell is dead."), isAtEdge && (EDGE_NOTES[status.edges] ?? JOINED_NOTE))}</p>` : nothing}
    </div>
    <div class="overlays">
      ${toggle(say("Neighbour counts"), state.counts, flip("counts"))}${toggle(say("Births and deaths"), state.fates, flip("fates"))}
    </div>
    ${state.fates ? fatesLegend() : nothing}
    ${isTooFar && (state.counts || state.fates) ? html`<p class="note">${say("Zoom in to see them.")}</p>` : nothing}`;
}

/** @param {Needs} app */
function lookCloser({ viewport, status }) {
  viewport.fit(rectOf(status?.bounds));
  viewport.zoomBy(Math.min(Math.max((1.5 * SMALLEST_OVERLAID_CELL * viewport.ratio) / viewport.camera.zoom, 0.85), 99));
}

/**
 * @param {PaintTarget} target
 * @param {{counts: boolean, fates: boolean}} shown
 */
export function paintOverlays(target, { counts, fates }) {
  const { context, camera, colours, ratio, frame } = target;
  const { view, pixels, explanation } = frame;
  const { pitch } = camera;
  if (!(counts || fates) || !explanation || pitch < SMALLEST_OVERLAID_CELL * ratio) return;
  const screen = camera.rectIn({ left: 0, top: 0, right: camera.x.pixels, bottom: camera.y.pixels });
  const seen = overlap(screen, { ...view, width: BigInt(view.columns), height: BigInt(view.rows) });
  if (!seen) return;
  const [place, lift] = [camera.placer(seen), (pitch - camera.rowPitch) / 2];
  const first = Number(seen.y - view.y) * view.columns + Number(seen.x - view.x);
  setFont(target);
  for (let row = 0; row < seen.height; row++) {
    for (let column = 0; column < seen.width; column++) {
      const at = first + row * view.columns + column;
      const [left, top] = place(column, row);
      const [alive, [count, lives]] = [pixels[at] > 0, explanation.fates[explanation.places[at]]];
      if (counts) {
        [context.fillStyle, context.globalAlpha] = [alive ? colours.paper : colours.cell, alive || count ? 1 : 0.12];
        context.fillText(String(count), left + pitch / 2, top - lift + 0.54 * pitch);
        context.globalAlpha = 1;
      }
      if (fates && lives !== alive) {
        const size = counts ? 0.42 * pitch : camera.rowPitch - ratio;
        paintSign(target, alive ? "dying" : "born", left + pitch - lift - ratio - size, top, size);
      }
    }
  }
}

/**
 * @param {PaintTarget} target
 * @param {Cell} cell
 * @param {number} neighbours A bit for each of the 3 × 3 cells that counts, with the top left the highest.
 */
export function paintNeighbours(target, cell, neighbours) {
  const { context, camera, colours, frame } = target;
  const { size, edges } = frame.status;
  /** @type {(at: bigint, axis: number) => bigint | null} */
  const onBoard = (at, axis) => {
    const side = BigInt(size?.[axis] ?? 0);
    return !size || (at >= 0n && at < side) ? at : edges === "wrap" ? (at + side) % side : null;
  };
  context.fillStyle = colours.accent;
  for (const down of [-1n, 0n, 1n]) {
    for (const across of [-1n, 0n, 1n]) {
      const [x, y] = [onBoard(cell.x + across, 0), onBoard(cell.y + down, 1)];
      if (x === null || y === null || !(neighbours & (16 * 2 ** -Number(3n * down + across)))) continue;
      context.globalAlpha = factsOf(frame, { x, y })?.alive ? 0.75 : 0.22;
      fillCell(context, camera, camera.placer({ x, y })(0, 0));
    }
  }
  context.globalAlpha = 1;
  outline(target, cellRect(cell), colours.signal);
}
