// How a board's sides are joined, and the arrows that show it. Sides with matching arrows are joined, with the arrows pointing the same way.
import { say } from "../words.js";

/** @import { Status } from "../net/protocol.js" */
/** @import { PaintTarget } from "./painter.js" */

/** @typedef {{kind: string, isSideways: boolean, shift: number}} EdgeJoin */

const ARROW_PIXELS = 9;
const WORDS = {
  dead: say("dead edges"),
  infinite: say("no edges"),
  wrap: say("edges that wrap"),
  klein: say("the edges of a Klein bottle"),
  "cross-surface": say("the edges of a cross-surface"),
  sphere: say("the edges of a sphere"),
};

/** @type {(edges: string) => EdgeJoin} */
export function joiningOf(edges) {
  const [, kind, sideways, shift] = edges.match(/^(.*?)(-sideways)?([+-]\d+)?$/) ?? [];
  return { kind, isSideways: Boolean(sideways), shift: Number(shift ?? 0) };
}

/** @param {EdgeJoin} joining */
export const edgesOf = ({ kind, isSideways, shift }) =>
  `${kind}${isSideways ? "-sideways" : ""}${shift > 0 ? "+" : ""}${shift || ""}`;

/** Whether cells can cross the board's sides. @param {string} edges */
export const areJoined = (edges) => edges !== "dead" && edges !== "infinite";

/** @param {string} edges */
export function edgesInWords(edges) {
  const { kind, shift } = joiningOf(edges);
  return kind === "wrap" && shift
    ? say("the edges of a shifted torus")
    : WORDS[/** @type {keyof typeof WORDS} */ (kind)];
}

/**
 * Each arrow's x and y in cells, the way that it points, and its count of heads.
 * @param {EdgeJoin} joining
 * @param {number[]} size
 * @returns {number[][]}
 */
function arrowsOf({ kind, isSideways, shift }, [width, height]) {
  if (isSideways) {
    const turned = arrowsOf({ kind, isSideways: false, shift }, [height, width]);
    return turned.map(([x, y, across, down, heads]) => [y, x, down, across, heads]);
  }
  const [x, y] = [width / 2, height / 2];
  const isTwisted = kind === "klein" || kind === "cross-surface";
  return [
    [x, 0, 1, 0, 1],
    [(((x - shift) % width) + width) % width, height, isTwisted ? -1 : 1, 0, kind === "sphere" ? 2 : 1],
    [0, y, 0, 1, kind === "sphere" ? 1 : 2],
    [width, y, 0, kind === "cross-surface" ? -1 : 1, 2],
  ];
}

/** Draw the arrows on joined sides. A plain torus gets none, only its dashed border. @param {PaintTarget} target */
export function paintJoins({ context, camera, colours, ratio, frame }) {
  const { edges, size } = frame.status;
  if (!size || !areJoined(edges) || edges === "wrap") return;
  const place = camera.placer({ x: 0n, y: 0n });
  const reach = ARROW_PIXELS * ratio;
  context.save();
  context.setLineDash([]);
  [context.strokeStyle, context.lineWidth, context.lineJoin] = [colours.paper, 3 * ratio, "round"];
  for (const [x, y, across, down, heads] of arrowsOf(joiningOf(edges), size)) {
    context.setTransform(across, down, -down, across, ...place(x, y));
    context.beginPath();
    for (let head = 0; head < heads; head++) {
      const tip = (heads / 2 - head) * 1.6 * reach;
      context.moveTo(tip, 0);
      context.lineTo(tip - 1.6 * reach, -reach);
      context.lineTo(tip - 1.6 * reach, reach);
      context.closePath();
    }
    context.fillStyle = heads === 1 ? colours.signal : colours.accent;
    context.stroke();
    context.fill();
  }
  context.restore();
}
